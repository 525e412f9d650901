"""How a command says that part of its analysis failed, so that nobody takes it for a clean one."""

from collections.abc import Iterable, Sequence

import click

from tiebreak.engine.failures import Failure


class Incomplete(click.ClickException):
    exit_code = 2  # not 1, which a script may take to mean findings and go on


def failures_as_json(failures: Iterable[Failure]) -> list[dict[str, object]]:
    return [
        {"rule": each.rule or None, "dossier": each.dossier, "message": each.error}
        for each in sorted(set(failures))
    ]


def exit_if_incomplete(failures: Sequence[Failure]) -> None:
    if failures:
        is_of_rules = all(each.rule for each in failures)
        way_round = 'set the rule to "off"' if is_of_rules else "list those files under `exclude`"
        raise Incomplete(
            "A fault in Tiebreak left the result incomplete, so findings may be missing. "
            f"Please report it. To go on meanwhile, {way_round} in tiebreak.toml."
        )
