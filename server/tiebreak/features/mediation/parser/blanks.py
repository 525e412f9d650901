"""Parts with blanks to fill in, and where they go."""

from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.lines import PENDING
from tiebreak.features.mediation.parser.outline import MAX_LEVEL, NUMBERED, Part
from tiebreak.features.mediation.parser.scoring import DIMENSIONS
from tiebreak.findings import Edit
from tiebreak.text.escaping import escape_markdown

# What an Express Verification rates, and each rating from best to worst.
CRITERIA = {
    "Brief compliance": ("PASS", "FAIL"),
    "Evidence quality": ("Strong", "Adequate", "Weak"),
    "Logical coherence": ("Strong", "Adequate", "Weak"),
    "Actionability": ("High", "Medium", "Low"),
    "Risk coverage": ("Complete", "Partial", "Missing"),
}


def level_of(conclusion: Conclusion) -> int:
    """Of the parts' headings."""
    return next(iter(conclusion.parts.values())).heading.level if conclusion.parts else 2


def headed(level: int, title: str, body: str) -> str:
    return f"{'#' * min(level, MAX_LEVEL)} {title}\n\n{body}"


def title_of(part: Part, is_express: bool) -> str:
    if is_express:
        return "Parameters" if part is Part.PARAMETERS else part
    title = f"{part} ({Part.APPENDIX})" if part is Part.PROPOSAL else part
    return f"{NUMBERED.index(part)}. {title}" if part in NUMBERED else title


def blank_question(conclusion: Conclusion, number: int, wording: str) -> str:
    level = level_of(conclusion) + 1
    teams = map(escape_markdown, conclusion.teams)
    blocks = [headed(level + 1, f"Position: {team}", _fields("Thesis")) for team in teams]
    verdict = _fields("Stronger position", "Justification")
    body = "\n\n".join([*blocks, headed(level + 1, "Mediator Evaluation", verdict)])
    return headed(level, f"Key Question {number}: {escape_markdown(wording)}", body)


def blank_part(conclusion: Conclusion, part: Part) -> str:
    level, teams = level_of(conclusion), [*map(escape_markdown, conclusion.teams)]
    appraisal = _fields("Strengths", "Weaknesses")
    bodies = {
        Part.PARAMETERS: "- Mode: Quick Pipeline"
        if conclusion.is_express
        else _fields("Evaluation Mode"),
        Part.ANALYSIS: blank_question(conclusion, 1, "…"),
        Part.VERIFICATION: _table(
            ["Criteria", "Status", "Comment"], *([name, PENDING, PENDING] for name in CRITERIA)
        ),
        Part.SCORES: _table(
            ["Dimension", "Weight", *teams, "Delta", "Justification"],
            *([name, "20%", PENDING, PENDING, "", ""] for name in DIMENSIONS),
            ["**Weighted Total**", "**100%**", "", "", "", ""],
        ),
        Part.STRENGTHS: "\n\n".join(headed(level + 1, f"Team {t}", appraisal) for t in teams),
        Part.RECOMMENDATION: _fields("Stronger Team", Part.ANSWER, "Justification"),
        Part.ACTIONS: f"1. {PENDING}",
        Part.PROPOSAL: _fields("Recommendation", "Justification"),
    }
    return headed(level, title_of(part, conclusion.is_express), bodies.get(part, PENDING))


def inserted(conclusion: Conclusion, part: Part, text: str) -> Edit:
    """A new part, after the nearest that comes before it."""
    before = [each for each in [*Part][: [*Part].index(part)] if each in conclusion.parts]
    if before:
        return appended(conclusion, before[-1], text)
    first = next(iter(conclusion.parts.values())).sections[0]
    return Edit(conclusion.at(Span(first, 0, 0)), f"{text}\n\n")


def appended(conclusion: Conclusion, part: Part, text: str) -> Edit:
    return Edit(conclusion.at(end_of(conclusion.parts[part].sections[-1])), f"\n\n{text}")


def end_of(section: Section) -> Span:
    end = len(section.text.rstrip().removesuffix("\n\n---").rstrip())
    return Span(section, end, end)


def _fields(*labels: str) -> str:
    return "\n".join(f"- {label}: {PENDING}" for label in labels)


def _table(header: list[str], *rows: list[str]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
