"""A pair's assessment and status cannot go together.

A `contradiction` or `conditional_difference` is either `resolved_in_synthesis` or
`flagged_unresolved`. With `no_material_conflict` or `insufficient_overlap` there is nothing to
resolve, so the status is `not_applicable`.

    pair_assessment: contradiction
    resolution_status: not_applicable

Change one of the two. The fix keeps the assessment, and `check --fix` does not apply it.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import (
    CLEAR,
    NOT_APPLICABLE,
    RESOLVED,
    STATUS,
    TENSIONS,
    UNRESOLVED,
    PairText,
)
from tiebreak.features.tensions.rules.faults import Fault, Remedy, brief, in_each_pair
from tiebreak.findings import Severity


def is_mismatched(entry: PairText) -> bool:
    if entry.assessment in CLEAR:
        return entry.status in (RESOLVED, UNRESOLVED)
    return entry.assessment in TENSIONS and entry.status == NOT_APPLICABLE


def _faults(entry: PairText) -> Iterator[Fault]:
    if is_mismatched(entry) and (span := entry.span(STATUS)):
        allowed, fitting = f"{RESOLVED} or {UNRESOLVED}", RESOLVED if entry.pointer else UNRESOLVED
        if entry.assessment in CLEAR:
            allowed = fitting = NOT_APPLICABLE
        message = (
            f"{brief(entry.name)} is assessed as {entry.assessment}, "
            f"so its status is {allowed}, not {entry.status}"
        )
        yield Fault(span, message, (Remedy(f"Change to {fitting}", STATUS, fitting),))


RULE: Rule = Rule(
    "tension/status-mismatch", Severity.ERROR, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
