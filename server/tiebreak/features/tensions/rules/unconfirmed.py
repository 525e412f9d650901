"""A tension awaits the scholar's confirmation.

This is a state and not a fault. A pair that was checked and found clear is no tension, and is not
reported.

    pair_assessment: contradiction
    scholar_confirmation: pending

Read both findings, then confirm or dispute the pair with a code action. `check --fix` never does.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, PENDING, TENSIONS, PairText
from tiebreak.features.tensions.rules.faults import Fault, brief, in_each_pair
from tiebreak.findings import Severity


def _faults(entry: PairText) -> Iterator[Fault]:
    is_waiting = entry.confirmation == PENDING and entry.assessment in TENSIONS
    if is_waiting and (span := entry.span(CONFIRMATION)):
        yield Fault(span, f"{brief(entry.name)} awaits the scholar's confirmation")


RULE: Rule = Rule(
    "tension/unconfirmed", Severity.HINT, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
