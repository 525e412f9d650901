"""Where the envelope's summary differs from the body."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.analysis import count_of_actions
from tiebreak.features.mediation.parser.conclusion import Conclusion, mode_named
from tiebreak.features.mediation.parser.envelope import compliance_in
from tiebreak.features.mediation.parser.lines import inside, is_pending, shown
from tiebreak.features.mediation.parser.outcome import (
    Approval,
    proposal_of,
    status_in,
    stronger_team,
    winner_named,
    winner_of,
    yes_or_no,
)
from tiebreak.features.mediation.parser.outline import Part


class Difference(Struct, frozen=True):
    subject: str
    stated: Span
    right: str


def differences_in(conclusion: Conclusion) -> list[Difference]:
    return [
        Difference(subject, stated, right)
        for subject, stated, meaning, right in _compared(conclusion)
        if stated and right and (meaning or is_pending(stated.words))
        if (meaning or "").lower() != right.lower()
    ]


def _compared(conclusion: Conclusion) -> Iterator[tuple[str, Span | None, str | None, str | None]]:
    """Each subject, the envelope's words, what they mean, and what the body says."""
    span = _found(conclusion.field(Part.ENVELOPE, "mode$"), r"^(?:full|quick)\b(?! ?/)")
    yield "The pipeline", span, _words(span), "Quick" if conclusion.is_express else "Full"

    span = conclusion.field(Part.ENVELOPE, "evaluation mode")
    mode, own = mode_named(span.words) if span else None, conclusion.mode
    yield "The evaluation mode", span, mode and mode.written, own and own.written

    span = stronger_team(conclusion, Part.ENVELOPE)
    named = winner_named(conclusion, span.words) if span else None
    yield "The stronger team", span, named, winner_of(conclusion)

    body = compliance_in(conclusion, Part.PARAMETERS)
    for team, span in compliance_in(conclusion, Part.ENVELOPE).items():
        right = body[team].words if team in body else None
        yield f"The brief compliance of {conclusion.teams[team]}", span, span.words, right

    span, proposal = (
        yes_or_no(conclusion.field(Part.ENVELOPE, "synthesis$")),
        proposal_of(conclusion),
    )
    yield "The synthesis proposal", span, _words(span), _words(proposal)

    stated, status = status_in(conclusion, Part.ENVELOPE), status_in(conclusion, Part.PROPOSAL)
    # An answer may be recorded in the envelope alone, while the body only asks.
    if stated and status and (status[0] is not Approval.PENDING or status[1].words.istitle()):
        yield "The status of Appendix D", stated[1], stated[0], status[0]

    span = _found(conclusion.field(Part.ENVELOPE, "action items$"), r"(?i)\d+|\[pending\]")
    count = count_of_actions(conclusion)
    if span and (count or span.words.isdigit()):
        yield "The number of action items", span, span.words, str(count)


def _words(span: Span | None) -> str | None:
    return span.words if span else None


def _found(span: Span | None, pattern: str) -> Span | None:
    found = re.search(pattern, shown(span), re.IGNORECASE) if span else None
    return inside(span, found) if span and found else None
