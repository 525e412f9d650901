"""A pair's standing and an inventory's counts, for the editor and the command line."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.coverage import Coverage
from tiebreak.features.tensions.parser.inventories import pair_on
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, STATES, VALUES, Pair
from tiebreak.findings import Finding
from tiebreak.text.phrases import counted

REWRITTEN, MOVED = "tension/stale-confirmation", "tension/moved-pointer"
LOST, UNRELATED = "tension/dangling-pointer", "tension/unrelated-passage"

_NO_NOTE = "No Coverage Note says what the scan left out."
_CAVEAT = "Pairs that are not listed may be in tension too."


def doubts_in(report: Document, findings: Iterable[Finding]) -> dict[Pair, dict[str, Finding]]:
    """By rule, the findings for which a pair may not be what it says: resolved, or confirmed."""
    found: dict[Pair, dict[str, Finding]] = {}
    for finding in findings:
        if finding.rule in (REWRITTEN, MOVED, LOST, UNRELATED) and finding.severity != "hint":
            at = finding.locations[0]
            if at.path == report.path and (pair := pair_on(report, at.line, at.column)):
                found.setdefault(pair, {})[finding.rule] = finding
    return found


def by_state(listed: Sequence[Pair]) -> dict[str, int]:
    counts = Counter(pair.entry.state for pair in listed)
    return {state: counts[state] for state in STATES}


def by_confirmation(listed: Sequence[Pair]) -> dict[str, int]:
    counts = Counter(pair.entry.confirmation for pair in listed)
    return {value: counts[value] for value in VALUES[CONFIRMATION]}


def tally(listed: Sequence[Pair]) -> str:
    """`3 pairs: 1 unresolved, 2 clear; 3 pending`"""
    axes = (by_state(listed), by_confirmation(listed))
    parts = (", ".join(f"{n} {name}" for name, n in axis.items() if n) for axis in axes)
    total = counted(len(listed), "pair")
    return f"{total}: {'; '.join(filter(None, parts))}" if listed else total


def limits_of(coverage: Coverage) -> list[str]:
    """The note's own sentences on what it left out. They never say that a scan was complete."""
    return (coverage.note.limits or [_CAVEAT]) if coverage.note else [_NO_NOTE, _CAVEAT]
