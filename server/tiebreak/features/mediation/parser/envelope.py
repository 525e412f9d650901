"""The handoff envelope: a summary of the conclusion for whoever takes it over."""

import re
from enum import StrEnum

from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.blanks import appended, headed, level_of
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.lines import inside, is_filled, shown
from tiebreak.features.mediation.parser.outcome import Approval, status_in
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.findings import Edit
from tiebreak.text.patterns import regex

TITLE = f"{Part.ENVELOPE} — MED-01 → Conductor"

_GRADE = regex(r"\b(?:conditional(?: pass)?|pass|fail)\b(?! ?/)", re.IGNORECASE)


class Grade(StrEnum):
    PASS = "PASS"
    CONDITIONAL = "CONDITIONAL PASS"
    FAIL = "FAIL"

    def is_better_than(self, other: "Grade") -> bool:
        return [*Grade].index(self) < [*Grade].index(other)


def stated_grade(conclusion: Conclusion) -> tuple[Grade, Span] | None:
    span = conclusion.field(Part.ENVELOPE, "gate")
    found = _GRADE.search(shown(span)) if span and "/" not in span.words[:8] else None
    return (Grade[found[0].split()[0].upper()], inside(span, found)) if span and found else None


def stated_gaps(conclusion: Conclusion) -> list[Span]:
    lines = conclusion.lines(Part.ENVELOPE)
    at = next((at for at, line in enumerate(lines) if line.label.startswith("gaps")), len(lines))
    spans = [line.value for line in lines[at : at + 1]]
    for line in lines[at + 1 :]:
        if not line.is_item or (lines[at].is_item and line.indent <= lines[at].indent):
            break
        spans.append(line.span)
    return [span for span in spans if is_filled(span.words.lstrip("- "))]


def compliance_in(conclusion: Conclusion, part: Part) -> dict[int, Span]:
    """Each team's PASS or FAIL."""
    span = conclusion.field(part, "brief compliance")
    found = {
        team: re.search(rf"{re.escape(name)}\W+(pass|fail)\b(?!/)", shown(span), re.IGNORECASE)
        for team, name in enumerate(conclusion.teams)
        if span
    }
    return {team: inside(span, each, 1) for team, each in found.items() if span and each}


def status_edits(conclusion: Conclusion, approval: Approval) -> tuple[Edit, ...]:
    """Records the user's word on Appendix D, wherever the conclusion speaks of it."""
    stated = {
        part: found[1]
        for part in (Part.PROPOSAL, Part.APPENDIX, Part.ENVELOPE)
        if (found := status_in(conclusion, part))
    }
    edits = [Edit(conclusion.at(span), approval) for span in stated.values()]
    line = f"**Status**: {approval}"
    if Part.PROPOSAL in conclusion.parts and Part.PROPOSAL not in stated:
        edits.append(appended(conclusion, Part.PROPOSAL, line))
    elif not stated and Part.APPENDIX in conclusion.parts:
        start = Span(conclusion.parts[Part.APPENDIX].sections[0], 0, 0)
        proposal = headed(level_of(conclusion), Part.PROPOSAL, line)
        edits.append(Edit(conclusion.at(start), f"{proposal}\n\n"))
    return (*edits,)
