"""A pair that is not resolved has a resolution pointer.

A pointer says that the report resolves the pair there, and the status says that it does not. An
empty pointer or `~` is fine.

    resolution_status: flagged_unresolved
    resolution_pointer: "Contradictions & Resolutions, ¶2"

Remove the pointer, or change the status. Only the author knows which, so `check --fix` does
neither.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import NOT_APPLICABLE, POINTER, UNRESOLVED, PairText
from tiebreak.features.tensions.rules.faults import Fault, Remedy, brief, in_each_pair
from tiebreak.features.tensions.rules.status_mismatch import is_mismatched
from tiebreak.findings import Severity


def _faults(entry: PairText) -> Iterator[Fault]:
    is_needless = entry.status in (UNRESOLVED, NOT_APPLICABLE) and not is_mismatched(entry)
    if is_needless and (span := entry.span(POINTER)):
        message = f"{brief(entry.name)} is {entry.status}, and only a resolved pair has a {POINTER}"
        yield Fault(span, message, (Remedy("Remove the pointer", POINTER, None),))


RULE: Rule = Rule(
    "tension/needless-pointer", Severity.WARNING, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
