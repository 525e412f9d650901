import importlib
import json
from functools import partial, reduce
from operator import add
from pathlib import Path

import click

from tiebreak.cli import status_parts
from tiebreak.cli.incomplete import exit_if_incomplete, failures_as_json, failures_in_words
from tiebreak.cli.status_parts import RecordSurvey
from tiebreak.cli.status_parts.records import problems_in
from tiebreak.cli.targets import by_workspace, since_option
from tiebreak.cli.terminal import inert, say
from tiebreak.engine.failures import Failure, noting_failures
from tiebreak.engine.registry import module_names_in, views
from tiebreak.features.decisions.rules.state import MEND
from tiebreak.features.decisions.store import records_for, records_of
from tiebreak.session.status import Part
from tiebreak.workspace.workspace import Workspace


@click.command()
@click.argument("path", default=".", type=click.Path(exists=True, readable=False, path_type=Path))
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.option(
    "--mend",
    is_flag=True,
    help="First bring the state file, the log and the plans into line with the records.",
)
@since_option
def status(path: Path, form: str, mend: bool, since: str | None) -> None:
    """List conflicts by state, open records, and the tasks that they block."""
    roots = [(workspace, inside) for workspace, (inside,) in by_workspace([path], since)]
    for root in roots if mend else ():
        _mend(_survey(*root))
    own = map(importlib.import_module, module_names_in(status_parts.__name__))
    modules = sorted([*own, *views(lambda each: each.status)], key=lambda module: module.RANK)
    with noting_failures() as failures:
        surveys = [_survey(*root) for root in roots]
        parts = [reduce(add, map(module.part, surveys)) for module in modules]
    _print(form, parts, failures)
    exit_if_incomplete(failures)


def _print(form: str, parts: list[Part], failures: list[Failure]) -> None:
    if form == "json":
        keys = {key: value for part in parts for key, value in part.json.items()}
        say(json.dumps({"version": 1, **keys, "failures": failures_as_json(failures)}, indent=2))
        return
    paragraphs = [
        "\n  ".join([click.style(f"{heading} ({len(lines)})", bold=True), *map(inert, lines)])
        for part in parts
        for heading, lines in part.text.items()
        if lines
    ]
    paragraphs += failures_in_words(failures)
    say("\n\n".join(paragraphs) or "No conflict was found, and no record is open.")


def _survey(workspace: Workspace, path: str) -> RecordSurvey:
    analyses = tuple(map(workspace.analyse, workspace.layouts_under(path)))
    own = {record.path for each in analyses for record in records_for(workspace, each.dossier)}
    records = (
        record
        for record in records_of(workspace)
        if not path or record.path in own or f"{record.path}/".startswith(f"{path}/")
    )
    return RecordSurvey(workspace, path, analyses, (*records,))


def _mend(survey: RecordSurvey) -> None:
    # Only a run that writes should pay for loading the actions.
    from tiebreak.cli.actions import reporting_failure, save
    from tiebreak.features.decisions.flows.mend import mend_record

    fixes = (fix for finding in problems_in(survey) for fix in finding.fixes if fix.action == MEND)
    with reporting_failure():
        for path in dict.fromkeys(fix.arguments[0] for fix in fixes):
            outcome = save(survey.workspace, partial(mend_record, survey.workspace, path))
            say(inert(outcome.message), err=True)
