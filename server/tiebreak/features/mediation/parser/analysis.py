"""What a conclusion says of each key question and each team, and its action items."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.lines import Line, inside, shown
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import field, is_filled, lines_under
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.parser.scoring import Cell, cell_of
from tiebreak.text.patterns import regex

_QUESTION = regex(
    r"\W*(?:revised\W+)?(?:(?:key )?question|k?q) ?#?(\d{1,3})?\s*(?:[:.)—–-]\s*|$)", re.IGNORECASE
)
_REVISED = regex(r" ?\[REVISED\] ?", re.IGNORECASE)
_EVALUATION = regex(r"(?:mediator(?:'s)? )?(?:evaluation|assessment|verdict)\b|stronger\b")
_SIDE = regex(r"\b(?:strength|weakness)", re.IGNORECASE)
_FILLER = regex(r"(?i)\b(?:team|position|key|main|strengths?|weakness(?:es)?|s)\b|[^\w\s]")
_FIELDS = ("thesis", "evidence", "conclusion", "conclusions")


class Question(Struct, frozen=True):
    heading: Line
    wording: str
    positions: dict[int, list[str]]  # by team
    evaluation: Sequence[Line]
    scores: list[tuple[str, Cell]]  # each with its team

    @property
    def justification(self) -> str:
        if labelled := field(self.evaluation, "justification|reason|rationale"):
            return labelled.words
        # The reason may follow the verdict on its line.
        own = (
            line for line in self.evaluation if not (line.stands_out and line is self.evaluation[0])
        )
        said = (line.value.words if line.label else line.text for line in own)
        return next((words for words in said if len(words.split()) > 3 or "[" in words), "")


@derived
def questions_in(conclusion: Conclusion) -> list[Question]:
    lines = conclusion.lines(Part.ANALYSIS)
    starts = [at for at, line in enumerate(lines) if line.stands_out and _QUESTION.match(line.text)]
    if not starts:
        top = min((line.level for line in lines if line.level), default=-1)
        starts = [at for at, line in enumerate(lines) if line.level == top]
    return [
        _question(conclusion, lines[start], lines[start + 1 : end])
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)
    ]


def _question(conclusion: Conclusion, heading: Line, lines: Sequence[Line]) -> Question:
    positions, evaluation, team = defaultdict(list), list[Line](), None
    for line in lines:
        title = line.text if line.stands_out or line.label == "position" else line.label
        named = conclusion.teams_in(title)
        if evaluation or _EVALUATION.match(title.lower()):
            evaluation.append(line)
        elif line.cells:
            for column, cell in line.cells:
                for each in conclusion.teams_in(f"{column} {line.label}"):
                    positions[each].append(cell.words)
        # `Team Beta` opens a position. `Alpha critique` is a part of the other team's.
        elif named and (team is None or not line.is_item or _only_names(conclusion, title)):
            team = named[0]
            positions[team] += [] if line.stands_out else [line.value.words]
        elif team is not None:
            positions[team].append(line.value.words if line.label in _FIELDS else line.text)
    opening = _QUESTION.match(heading.text)
    wording = _REVISED.sub("", heading.text[opening.end() if opening else 0 :])
    return Question(heading, wording, positions, evaluation, [*_scores(conclusion, evaluation)])


def _scores(conclusion: Conclusion, evaluation: Sequence[Line]) -> Iterator[tuple[str, Cell]]:
    """From a line such as `Scoring: Alpha 7.5 / Beta 7.0`."""
    teams = "|".join(map(re.escape, conclusion.teams))
    pattern = rf"(?<!\w)({teams})[\s:=*]+([-−]?\d+(?:[.,]\d+)?)(?![\d%])"
    for line in (each for each in evaluation if each.label.startswith("scor")):
        for found in re.finditer(pattern, shown(line.value)):
            yield found[1], cell_of(inside(line.value, found, 2))


def _only_names(conclusion: Conclusion, title: str) -> bool:
    names = " ".join(conclusion.teams).lower().split()
    return all(word in names for word in _FILLER.sub(" ", title).lower().split())


def appraisal_in(conclusion: Conclusion) -> dict[tuple[int, str], list[str]]:
    """What is listed for each team, under `strength` and `weakness`."""
    listed, team, side = defaultdict(list), -1, ""
    for line in conclusion.lines(Part.STRENGTHS):
        title = line.text if line.stands_out else line.label
        kind, named = _SIDE.search(title), conclusion.teams_in(title)
        for column, cell in line.cells[1:]:
            found = _SIDE.search(f"{column} {title}")
            for each in conclusion.teams_in(f"{column} {title}"):
                listed[each, found[0] if found else ""].append(cell.words)
        if (kind or named) and (line.level or _only_names(conclusion, title)):
            team, side = named[0] if named else team, kind[0].lower() if kind else ""
            listed[team, side] += [] if line.stands_out or line.cells else [line.value.words]
        elif not line.cells:
            listed[team, side].append(line.text)
    return listed


@derived
def actions_in(conclusion: Conclusion) -> dict[Span, str]:
    """Each with what is nested below it, or with its columns' names."""
    lines = conclusion.lines(Part.ACTIONS)
    for at, line in enumerate(others := () if lines else conclusion.lines(Part.RECOMMENDATION)):
        lines = lines_under(others, at) if line.label == "action items" else lines
    top = min((line.depth for line in lines if line.is_item), default=0)
    has_headings = lines and lines[0].level and all(x.label for x in lines if x.is_item)
    actions: dict[Span, str] = {}
    for line in lines:
        if line.cells:
            if any(character.isalpha() for character in line.text):
                actions[line.span] = "; ".join(f"{name}: {c.words}" for name, c in line.cells)
        elif line.level if has_headings else line.is_item and line.depth == top:
            actions[line.span] = line.text
        elif actions and not line.level:
            actions[next(reversed(actions))] += f" {line.text}"
    return actions


def count_of_actions(conclusion: Conclusion) -> int:
    return sum(map(is_filled, actions_in(conclusion).values()))
