"""What a conclusion says of each key question and each team."""

import re
from collections.abc import Sequence

from msgspec import Struct

from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.lines import Line, field, is_filled
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.text.patterns import regex

_QUESTION = regex(
    r"\W*(?:revised\W+)?(?:(?:key )?question|k?q) ?#?(\d{1,3})?\s*(?:[:.)—–-]\s*|$)", re.IGNORECASE
)
_REVISED = regex(r"\s*\[REVISED\]\s*", re.IGNORECASE)
_EVALUATION = regex(r"(?:mediator(?:'s)? )?(?:evaluation|assessment|verdict)\b|stronger\b")
_SIDE = regex(r"\b(?:(strength)|weakness)")
_FIELDS = ("thesis", "evidence", "conclusion", "conclusions")


class Question(Struct, frozen=True):
    heading: Line
    wording: str
    lines: Sequence[Line]
    positions: dict[int, list[str]]  # by team
    evaluation: Sequence[Line]

    @property
    def justification(self) -> str:
        if labelled := field(self.evaluation, "justification|reason|rationale"):
            return labelled.words
        # The reason may follow the verdict on its line.
        said = [(line.value.words if line.label else line.text) for line in self.evaluation]
        said = said[bool(said) and self.evaluation[0].stands_out :]
        return next((words for words in said if len(words.split()) > 3 or "[" in words), "")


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
    positions: dict[int, list[str]] = {}
    evaluation: list[Line] = []
    team = None
    for line in lines:
        title = line.text if line.stands_out or line.label == "position" else line.label
        named = conclusion.teams_in(line.text if line.is_header else title)
        if evaluation or _EVALUATION.match(title.lower()):
            evaluation.append(line)
        elif line.header:
            for column, cell in zip(line.header.cells, line.cells, strict=True):
                for each in conclusion.teams_in(f"{column.words} {line.label}"):
                    positions.setdefault(each, []).append(cell.words)
        elif named and not line.cells and (team is None or not line.is_item or _is_name(title)):
            team = named[0]
            positions.setdefault(team, []).extend([] if line.stands_out else [line.value.words])
        elif team is not None:
            positions[team].append(line.value.words if line.label in _FIELDS else line.text)
    opening = _QUESTION.match(heading.text)
    wording = _REVISED.sub("", heading.text[opening.end() if opening else 0 :])
    return Question(heading, wording, lines, positions, evaluation)


def _is_name(label: str) -> bool:
    """`Beta` and `Team Beta` open a position. `Alpha critique` is a part of the other team's."""
    return len(re.sub(r"(?i)\b(?:team|position)\b|[^\w\s]", "", label).split()) == 1


def appraisal_in(conclusion: Conclusion) -> dict[tuple[int, bool], list[str]]:
    """What is listed for each team: under True its strengths, under False its weaknesses."""
    listed: dict[tuple[int, bool], list[str]] = {}
    team, is_strength = None, None
    for line in conclusion.lines(Part.STRENGTHS):
        if line.cells:
            for column, cell in (
                zip(line.header.cells, line.cells, strict=True) if line.header else ()
            ):
                key = f"{column.words} {line.cells[0].words}"
                side = _SIDE.search(key.lower())
                for each in conclusion.teams_in(key) if side and cell is not line.cells[0] else ():
                    listed.setdefault((each, bool(side and side[1])), []).append(cell.words)
            continue
        title = line.text if line.stands_out or not line.label else line.text.partition(":")[0]
        side, named = _SIDE.search(title.lower()), conclusion.teams_in(title)
        rest = re.sub(r"(?i)\b(?:key|main|strengths?|weakness(?:es)?)\b|'s\b", "", title)
        is_title = line.level or (len(title.split()) <= 5 and (not named or line.stands_out))
        if named and (is_title or _is_name(rest)):
            team, is_strength = named[0], bool(side[1]) if side else None
        elif side and is_title and (line.level or not rest.strip(" :")):
            is_strength = bool(side[1])
        elif team is not None and is_strength is not None:
            listed.setdefault((team, is_strength), []).append(line.text)
            continue
        if team is not None and is_strength is not None and not line.stands_out and line.label:
            listed.setdefault((team, is_strength), []).append(line.value.words)
    return listed


class Action(Struct, frozen=True):
    span: Span
    text: str  # with what is wrapped or nested below it; of a row, with its columns' names


def actions_in(conclusion: Conclusion) -> list[Action]:
    lines = conclusion.lines(Part.ACTIONS) or _below_label(conclusion.lines(Part.RECOMMENDATION))
    top = min((line.indent for line in lines if line.is_item), default=0)
    has_headings = any(line.level for line in lines[:1]) and not any(
        line.is_item and not line.label for line in lines
    )
    actions: list[Action] = []
    for line in lines:
        if line.header:
            cells = zip(line.header.cells, line.cells, strict=True)
            text = "; ".join(f"{column.words}: {cell.words}" for column, cell in cells)
            if any(character.isalpha() for character in line.text):
                actions.append(Action(line.span, text))
        elif line.level if has_headings else line.is_item and line.indent <= top + 1:
            actions.append(Action(line.span, line.text))
        elif actions and not line.level and not line.cells:
            actions[-1] = Action(actions[-1].span, f"{actions[-1].text} {line.text}")
    return actions


def count_of_actions(conclusion: Conclusion) -> int:
    return sum(is_filled(action.text) for action in actions_in(conclusion))


def _below_label(lines: Sequence[Line]) -> list[Line]:
    for at, line in enumerate(lines):
        if line.label == "action items":
            below = [each.is_item > line.is_item or each.indent > line.indent for each in lines]
            end = next((i for i in range(at + 1, len(lines)) if not below[i]), len(lines))
            return [*lines[at + 1 : end]]
    return []
