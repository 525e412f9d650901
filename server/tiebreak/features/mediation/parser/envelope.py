"""The handoff envelope: the gate and a summary of the body, as they are written and read back."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.lines import found_in
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser import outcome
from tiebreak.features.mediation.parser.analysis import count_of_actions
from tiebreak.features.mediation.parser.blanks import bullets, fields
from tiebreak.features.mediation.parser.brief import mode_named
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import PENDING, is_filled, is_pending, lines_under
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.findings import Edit
from tiebreak.text.phrases import counted

MAX_GAPS = 2


class Grade(StrEnum):
    PASS = "PASS"
    CONDITIONAL = "CONDITIONAL PASS"
    FAIL = "FAIL"


class Gate(NamedTuple):
    blockers: Sequence[str]
    gaps: Sequence[str]  # that the checks found
    declared: Sequence[str]  # the gaps that the envelope lists

    @property
    def all_gaps(self) -> list[str]:
        return [*dict.fromkeys((*self.gaps, *self.declared))]

    @property
    def grade(self) -> Grade:
        if self.blockers or len(self.gaps) > MAX_GAPS:
            return Grade.FAIL
        return Grade.CONDITIONAL if self.gaps or self.declared else Grade.PASS

    @property
    def summary(self) -> str:
        counts = {"blocker": len(self.blockers), "gap": len(self.all_gaps)}
        parts = [counted(count, noun) for noun, count in counts.items() if count]
        return f"{self.grade} ({', '.join(parts)})" if parts else self.grade


def new_envelope(conclusion: Conclusion, gate: Gate) -> Edit:
    """All of it is read from the body, so the two agree."""
    proposal, is_full = outcome.proposal_of(conclusion), not conclusion.is_express
    proposed = f"Proposed {proposal.words} | " if proposal else ""
    summary = {
        "Evaluation Mode": conclusion.mode.written if conclusion.mode else PENDING,
        "Stronger Team": outcome.winner_of(conclusion) or PENDING,
        "Brief Compliance": _words(conclusion.field(Part.PARAMETERS, "brief compliance")),
        "Synthesis": f"{proposed}Status: {outcome.approval_of(conclusion)}",
    }
    count = {"Action Items": str(count_of_actions(conclusion) or PENDING)}
    made = ["Mediated Conclusion", "Synthesis Proposal"] if is_full else ["Express Verification"]
    blocks = [
        "**Type:** Forward",
        f"**Mode:** {'Full' if is_full else 'Quick'}",
        f"**Gate Check:** {gate.grade}",
        f"**Artifacts:**\n\n{bullets(made)}",
        *([f"**Gaps:**\n\n{bullets(gate.all_gaps)}"] if gate.all_gaps else []),
        "**Task for Conductor:** Pass this on, unless the gate fails.",
        "**Key Parameters:**",
        fields(summary | count if is_full else count).replace(r" \| ", " | "),
    ]
    return conclusion.inserted(Part.ENVELOPE, "\n\n".join(blocks))


def stated_grade(conclusion: Conclusion) -> tuple[Grade, Span] | None:
    """A template's `PASS / CONDITIONAL PASS` states none."""
    span = _found(conclusion, "gate", r"^[^/]*?\b((?>conditional(?: pass)?|pass|fail))\b(?! ?/)")
    return (Grade[span.words.split()[0].upper()], span) if span else None


def stated_gaps(conclusion: Conclusion) -> list[str]:
    lines = conclusion.lines(Part.ENVELOPE)
    for at, line in enumerate(lines):
        if line.label.startswith("gaps"):
            said = line.value.words, *(below.text for below in lines_under(lines, at))
            return [words for words in said if is_filled(words.lstrip("- "))]
    return []


@derived
def differences_in(conclusion: Conclusion) -> list[tuple[str, Span, str]]:
    """Each subject on which the envelope is wrong, its words there, and what the body says."""
    return [
        (subject, stated, right)
        for subject, stated, meaning, right in _compared(conclusion)
        if stated and right and (meaning or is_pending(stated.words))
        if (meaning or "").lower() != right.lower()
    ]


def _compared(conclusion: Conclusion) -> Iterator[tuple[str, Span | None, str | None, str | None]]:
    """Each subject, the envelope's words, what they mean, and what the body says."""
    span = _found(conclusion, "mode$", r"^(full|quick)\b(?! ?/)")
    yield "The pipeline", span, _words(span), "Quick" if conclusion.is_express else "Full"

    span = conclusion.field(Part.ENVELOPE, "evaluation mode")
    mode, own = mode_named(_words(span)), conclusion.mode
    yield "The evaluation mode", span, mode and mode.written, own and own.written

    span = outcome.stronger_team(conclusion, Part.ENVELOPE)
    named = outcome.winner_named(conclusion, span)
    yield "The stronger team", span, named, outcome.winner_of(conclusion)

    for team in conclusion.teams:
        graded = "brief compliance", rf"{re.escape(team)}\W+(pass|fail)\b(?!/)"
        span, body = _found(conclusion, *graded), _found(conclusion, *graded, Part.PARAMETERS)
        yield f"The brief compliance of {team}", span, _words(span), _words(body)

    span = outcome.yes_or_no(conclusion.field(Part.ENVELOPE, "synthesis$"))
    yield "The synthesis proposal", span, _words(span), _words(outcome.proposal_of(conclusion))

    if status := outcome.status_in(conclusion, Part.PROPOSAL):
        # An answer may be recorded in the envelope alone, while the body only asks.
        only_asks = status[0] is outcome.Approval.PENDING and not status[1].words.istitle()
        if not only_asks and (stated := outcome.status_in(conclusion, Part.ENVELOPE)):
            yield "The status of Appendix D", stated[1], stated[0], status[0]

    span = _found(conclusion, "action items$", r"(\d+|\[pending\])")
    count = count_of_actions(conclusion)
    if span and (count or span.words.isdigit()):
        yield "The number of action items", span, span.words, str(count)


def _words(span: Span | None) -> str:
    return span.words if span else ""


def _found(own: Conclusion, label: str, pattern: str, part: Part = Part.ENVELOPE) -> Span | None:
    span = own.field(part, label)
    return span and found_in(span, re.compile(pattern, re.IGNORECASE), 1)
