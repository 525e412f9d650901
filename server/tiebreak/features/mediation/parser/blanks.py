"""How the parts of a conclusion are written, with blanks for whatever is not given."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tiebreak.features.mediation.parser.fields import PENDING
from tiebreak.features.mediation.parser.outline import NUMBERED, Part
from tiebreak.features.mediation.parser.scoring import DIMENSIONS
from tiebreak.text.escaping import escape_markdown

# What an Express Verification rates, and each rating from best to worst.
CRITERIA = {
    "Brief compliance": ("PASS", "FAIL"),
    "Evidence quality": ("Strong", "Adequate", "Weak"),
    "Logical coherence": ("Strong", "Adequate", "Weak"),
    "Actionability": ("High", "Medium", "Low"),
    "Risk coverage": ("Complete", "Partial", "Missing"),
}


class Frame(NamedTuple):
    level: int  # of the parts' headings
    teams: Sequence[str]
    is_express: bool

    def headed(self, depth: int, title: str, body: str) -> str:
        return f"{'#' * min(self.level + depth, 6)} {title}\n\n{body}"

    def title(self, part: Part) -> str:
        if part is Part.ENVELOPE:
            return f"{part} — MED-01 → Conductor"
        if self.is_express:
            return "Parameters" if part is Part.PARAMETERS else part
        title = f"{part} ({Part.APPENDIX})" if part is Part.PROPOSAL else part
        return f"{NUMBERED.index(part)}. {title}" if part in NUMBERED else title

    def part(self, part: Part, body: str = "", mark: str = "") -> str:
        quick = "- Mode: Quick Pipeline"
        empty = {
            Part.PARAMETERS: quick if self.is_express else blanks("Evaluation Mode"),
            Part.ANALYSIS: self.question(1, "…"),
            Part.VERIFICATION: ratings([(PENDING, PENDING)] * len(CRITERIA)),
            Part.SCORES: self.scores(dict.fromkeys(DIMENSIONS, "20")),
            Part.STRENGTHS: self.for_each_team([blanks("Strengths", "Weaknesses")] * 2),
            Part.RECOMMENDATION: blanks("Stronger Team", Part.ANSWER, "Justification"),
            Part.ACTIONS: f"1. {PENDING}",
            Part.PROPOSAL: blanks("Recommendation", "Justification"),
        }
        return self.headed(0, self.title(part) + mark, body or empty.get(part, PENDING))

    def question(self, number: int, wording: str) -> str:
        evaluation = blanks("Stronger position", "Justification")
        body = self.comparison([blanks("Thesis")] * 2, evaluation)
        return self.headed(1, f"Key Question {number}: {escape_markdown(wording)}", body)

    def comparison(self, positions: Sequence[str], evaluation: str) -> str:
        sides = self.for_each_team(positions, "Position:", 2)
        return f"{sides}\n\n{self.headed(2, 'Mediator Evaluation', evaluation)}"

    def for_each_team(self, bodies: Sequence[str], title: str = "Team", depth: int = 1) -> str:
        own = zip(map(escape_markdown, self.teams), bodies, strict=False)
        return "\n\n".join(self.headed(depth, f"{title} {name}", body) for name, body in own)

    def scores(self, weights: Mapping[str, str]) -> str:
        rows = ([name, f"{weight}%", PENDING, PENDING, "", ""] for name, weight in weights.items())
        grid = table(["Dimension", "Weight", *self.teams, "Delta", "Justification"], rows)
        return f"{grid}\n| **Weighted Total** | **100%** |{f' **{PENDING}** |' * 3}  |"


def blanks(*labels: str) -> str:
    return "\n".join(f"- {label}: {PENDING}" for label in labels)


def fields(values: Mapping[str, str], indent: str = "") -> str:
    """Those that have a value, which stays text."""
    return "\n".join(f"{indent}- {label}: {_text(v)}" for label, v in values.items() if v)


def bullets(texts: Iterable[str], indent: str = "") -> str:
    return "\n".join(f"{indent}- {_text(text)}" for text in texts)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *rest = (f"| {' | '.join(map(_text, row))} |" for row in (header, *rows))
    return "\n".join([first, "|---" * len(header) + "|", *rest])


def ratings(given: Sequence[tuple[str, str]]) -> str:
    rows = ((name, *each) for name, each in zip(CRITERIA, given, strict=True))
    return table(["Criteria", "Status", "Comment"], rows)


def _text(words: str) -> str:
    return escape_markdown(words).replace(escape_markdown(PENDING), PENDING)
