"""An inventory in a few words, as the editor and the command line both give it."""

from collections import Counter
from collections.abc import Sequence

from tiebreak.features.tensions.parser.coverage import Coverage
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, STATES, VALUES, Pair
from tiebreak.features.tensions.rules.note_limits import limits_in

NO_NOTE = "No Coverage Note says what the scan left out."
CAVEAT = "Pairs that are not listed may be in tension too."


def by_state(listed: Sequence[Pair]) -> dict[str, int]:
    counts = Counter(pair.entry.state for pair in listed)
    return {state: counts[state] for state in STATES}


def by_confirmation(listed: Sequence[Pair]) -> dict[str, int]:
    counts = Counter(pair.entry.confirmation for pair in listed)
    return {value: counts[value] for value in VALUES[CONFIRMATION]}


def counted(listed: Sequence[Pair]) -> str:
    """`3 pairs: 1 unresolved, 2 clear; 3 pending`"""
    axes = (by_state(listed), by_confirmation(listed))
    parts = (", ".join(f"{n} {name}" for name, n in axis.items() if n) for axis in axes)
    total = f"{len(listed)} pair{'s' * (len(listed) != 1)}"
    return f"{total}: {'; '.join(filter(None, parts))}" if listed else total


def limits_of(coverage: Coverage) -> list[str]:
    """The note's own sentences on what it left out. They never say that a scan was complete."""
    return (limits_in(coverage.note) or [CAVEAT]) if coverage.note else [NO_NOTE, CAVEAT]
