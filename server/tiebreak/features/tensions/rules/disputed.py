"""The scholar disputes a pair's record.

This is a state and not a fault. The reason, if one was given, is in `dispute_reason`.

    scholar_confirmation: disputed
    dispute_reason: "The two studies measured different things."

Correct the pair and confirm it, or leave the dispute on record.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, DISPUTED, REASON, PairText
from tiebreak.features.tensions.rules.faults import Fault, brief, in_each_pair
from tiebreak.findings import Severity


def _faults(entry: PairText) -> Iterator[Fault]:
    if entry.confirmation == DISPUTED and (span := entry.span(CONFIRMATION)):
        reason = brief(entry.text(REASON))
        why = f": {reason}" if reason else f", and no {REASON} is given"
        yield Fault(span, f"{brief(entry.name)} is disputed{why}")


RULE: Rule = Rule(
    "tension/disputed", Severity.INFO, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
