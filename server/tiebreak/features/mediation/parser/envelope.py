"""The handoff envelope's summary of a conclusion, and where it differs from the body."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from tiebreak.documents.lines import found_in
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser import outcome
from tiebreak.features.mediation.parser.analysis import count_of_actions
from tiebreak.features.mediation.parser.brief import mode_named
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import is_filled, is_pending, lines_under
from tiebreak.features.mediation.parser.outline import Part


class Grade(StrEnum):
    PASS = "PASS"
    CONDITIONAL = "CONDITIONAL PASS"
    FAIL = "FAIL"


class Difference(NamedTuple):
    subject: str
    stated: Span
    right: str


def stated_grade(conclusion: Conclusion) -> tuple[Grade, Span] | None:
    """A template's `PASS / CONDITIONAL PASS` states none."""
    span = _found(conclusion, "gate", r"^[^/]*?\b((?>conditional(?: pass)?|pass|fail))\b(?! ?/)")
    return (Grade[span.words.split()[0].upper()], span) if span else None


def stated_gaps(conclusion: Conclusion) -> list[str]:
    lines = conclusion.lines(Part.ENVELOPE)
    starts = [at for at, line in enumerate(lines) if line.label.startswith("gaps")][:1]
    said = (
        x
        for at in starts
        for x in (lines[at].value.words, *(y.text for y in lines_under(lines, at)))
    )
    return [words for words in said if is_filled(words.lstrip("- "))]


def differences_in(conclusion: Conclusion) -> list[Difference]:
    return [
        Difference(subject, stated, right)
        for subject, stated, meaning, right in _compared(conclusion)
        if stated and right and (meaning or is_pending(stated.words))
        if (meaning or "").lower() != right.lower()
    ]


def _compared(conclusion: Conclusion) -> Iterator[tuple[str, Span | None, str | None, str | None]]:
    """Each subject, the envelope's words, what they mean, and what the body says."""
    span = _found(conclusion, "mode$", r"^(full|quick)\b(?! ?/)")
    yield "The pipeline", span, _words(span), "Quick" if conclusion.is_express else "Full"

    span = conclusion.field(Part.ENVELOPE, "evaluation mode")
    mode, own = mode_named(span.words) if span else None, conclusion.mode
    yield "The evaluation mode", span, mode and mode.written, own and own.written

    span = outcome.stronger_team(conclusion, Part.ENVELOPE)
    named = outcome.winner_named(conclusion, span.words) if span else None
    yield "The stronger team", span, named, outcome.winner_of(conclusion)

    for team in conclusion.teams:
        graded = "brief compliance", rf"{re.escape(team)}\W+(pass|fail)\b(?!/)"
        span, body = _found(conclusion, *graded), _found(conclusion, *graded, Part.PARAMETERS)
        yield f"The brief compliance of {team}", span, _words(span), _words(body)

    span = outcome.yes_or_no(conclusion.field(Part.ENVELOPE, "synthesis$"))
    yield "The synthesis proposal", span, _words(span), _words(outcome.proposal_of(conclusion))

    stated, status = (outcome.status_in(conclusion, p) for p in (Part.ENVELOPE, Part.PROPOSAL))
    # An answer may be recorded in the envelope alone, while the body only asks.
    if (
        stated
        and status
        and (status[0] is not outcome.Approval.PENDING or status[1].words.istitle())
    ):
        yield "The status of Appendix D", stated[1], stated[0], status[0]

    span = _found(conclusion, "action items$", r"(\d+|\[pending\])")
    count = count_of_actions(conclusion)
    if span and (count or span.words.isdigit()):
        yield "The number of action items", span, span.words, str(count)


def _words(span: Span | None) -> str | None:
    return span.words if span else None


def _found(own: Conclusion, label: str, pattern: str, part: Part = Part.ENVELOPE) -> Span | None:
    span = own.field(part, label)
    return span and found_in(span, re.compile(pattern, re.IGNORECASE), 1)
