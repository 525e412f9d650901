"""Findings as GitHub Actions workflow commands, which show as annotations."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from tiebreak.cli.report import MAX_RELATED, Reported
from tiebreak.cli.terminal import inert
from tiebreak.engine.failures import Failure, failures_in_words
from tiebreak.findings import Location, Severity
from tiebreak.workspace.root import way_to

MAX_SHOWN = 10  # of each level, in one step

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_IN_MESSAGE = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n"}
_IN_PROPERTY = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n:,"}


def from_checkout(root: Path, at: Location) -> str:
    """GitHub wants a path from the top of the checkout, whichever folder the step runs in."""
    top = os.environ.get("GITHUB_WORKSPACE") or os.curdir
    return way_to(root / at.path, top)


def worst_first(reported: Sequence[Reported]) -> list[Reported]:
    return sorted(reported, key=lambda each: [*Severity].index(each.finding.severity))


def as_annotations(reported: Sequence[Reported], failures: Sequence[Failure]) -> Iterator[str]:
    for line in failures_in_words(failures):  # first, since GitHub shows only so many
        yield f"::error title=Tiebreak::{line.translate(_IN_MESSAGE)}"
    levels = Counter(_COMMANDS.get(each.finding.severity) for each in reported)
    if max(levels.values(), default=0) > MAX_SHOWN:
        limit = f"GitHub shows only {MAX_SHOWN} annotations of each level"
        yield f"::notice title=Tiebreak::{limit}. The job summary has all {len(reported)} findings."
    for each in worst_first(reported):
        finding = each.finding
        at, *others = finding.locations[: 1 + MAX_RELATED]
        properties = {
            "title": f"Tiebreak ({finding.rule})",
            "file": from_checkout(each.root, at),
            "line": at.line,
            "endLine": at.end_line,
        }
        if at.line == at.end_line:  # GitHub refuses columns on a range of lines
            properties |= {"col": at.column, "endColumn": at.end_column}
        written = (f"{name}={str(v).translate(_IN_PROPERTY)}" for name, v in properties.items())
        # The log shows only the message, so it names the place too.
        lines = [f"{_place(each.root, at)}: {finding.message_at(0)}"]
        lines += (f"  also {_place(each.root, other)}" for other in others)
        message = "\n".join(lines).translate(_IN_MESSAGE)
        command = _COMMANDS.get(finding.severity, "notice")
        yield inert(f"::{command} {','.join(written)}::{message}")


def _place(root: Path, at: Location) -> str:
    return f"{from_checkout(root, at)}:{at.line}:{at.column}"
