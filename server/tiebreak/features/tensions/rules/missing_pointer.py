"""A pair is marked resolved, and does not say where.

The scholar confirms a resolution by reading it, so `resolved_in_synthesis` needs a
`resolution_pointer`.

    resolution_status: resolved_in_synthesis
    resolution_pointer: ~

Choose the paragraph with the code action on the pair, or flag the pair as unresolved.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import POINTER, STATUS, PairText
from tiebreak.features.tensions.rules.faults import Fault, brief, in_each_pair
from tiebreak.features.tensions.rules.missing_field import misspelt
from tiebreak.findings import Severity


def _faults(entry: PairText) -> Iterator[Fault]:
    is_missing = entry.state == "resolved" and not entry.pointer
    if is_missing and POINTER not in misspelt(entry).values() and (span := entry.span(STATUS)):
        yield Fault(span, f"{brief(entry.name)} is marked resolved, but no {POINTER} says where")


RULE: Rule = Rule(
    "tension/missing-pointer", Severity.WARNING, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
