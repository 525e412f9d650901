"""`check --fix`: saves the fixes that need no judgment."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from tiebreak.cli.checks import Report
from tiebreak.findings import Edit, Finding, Fix, Location
from tiebreak.text.patterns import regex
from tiebreak.workspace.listing import lies_in

MAX_PASSES = 10  # one fix may overlap another, or reveal it

_MARKER = regex(r"<!--\s*tiebreak:", re.IGNORECASE)


def safe_fix(finding: Finding, paths: Collection[str]) -> Fix | None:
    """Only files that were asked for are changed, and no marker is touched."""
    for fix in finding.fixes:
        places = [edit.at for edit in fix.edits]
        if fix.safe and not fix.action and any(e.text != e.at.quote for e in fix.edits):
            allowed = (lies_in(at.path, paths) and not _MARKER.search(at.quote) for at in places)
            if all(allowed):
                return fix
    return None


def fixed(root: Path, paths: Collection[str], check: Callable[[], Report]) -> tuple[Report, int]:
    """What is left, and how many fixes were saved."""
    from tiebreak.workspace import writer

    report, count = check(), 0
    for _ in range(MAX_PASSES):
        fixes = _apart(filter(None, (safe_fix(each.finding, paths) for each in report.reported)))
        if not fixes:
            break
        with writer.locked(root):
            writer.save_edits(root, [edit for edits in fixes for edit in edits])
        report, count = check(), count + len(fixes)
    return report, count


def _apart(fixes: Iterable[Fix]) -> list[tuple[Edit, ...]]:
    kept: list[tuple[Edit, ...]] = []
    taken: dict[str, list[Location]] = {}
    for fix in fixes:
        places = [edit.at for edit in fix.edits]
        if not any(_meet(at, other) for at in places for other in taken.get(at.path, ())):
            kept.append(fix.edits)
            for at in places:
                taken.setdefault(at.path, []).append(at)
    return kept


def _meet(one: Location, other: Location) -> bool:
    return one.contains(other.line, other.column) or other.contains(one.line, one.column)
