"""A Research Brief: the main question, the key questions, the mode and the weights."""

import re
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.lines import COLOUR, Line, lines_of, words_of
from tiebreak.documents.roles import bare_title
from tiebreak.features.mediation.parser.fields import is_filled, is_under
from tiebreak.findings import Location
from tiebreak.language.negation import NEGATIONS
from tiebreak.text.patterns import regex

_KEY = r"(?:key|research|sub)[- ]?(?:\w+ )?questions\b|questions(?: to answer)?$"
_MAIN = r"(?:(?:main|core|business|primary|research) (?:\w+ )?)?question\b"
_NUMBERING = regex(r"^(?:(?:key )?question|k?q)[- ]?\d+\s*[:.)—–-]?\s*", re.IGNORECASE)
_MODE = regex(
    r"(?P<WEIGHTED>\bweighted|\bscoring)|(?P<QUALITATIVE>\bqualitative)"
    r"|(?P<BOTH>\bboth\b|\bsynthesis\b)",
    re.IGNORECASE,
)
_DECLINED = regex(rf"(?i)\b(?:{'|'.join(NEGATIONS)}|rather than|instead of) (?!only)[^,;:.—–]*")

Said = Sequence[tuple[Line, str]]


class Mode(StrEnum):
    WEIGHTED = "weighted"
    QUALITATIVE = "qualitative"
    BOTH = "both"

    @property
    def written(self) -> str:
        return "Weighted Scoring" if self is Mode.WEIGHTED else self.capitalize()


class KeyQuestion(Struct, frozen=True):
    wording: str
    at: Location


class Brief(Struct, frozen=True):
    path: str
    main_question: str
    questions: tuple[KeyQuestion, ...]
    mode: Mode | None
    weights: str  # as written
    bounds: str  # its scope and constraints


def mode_named(words: str) -> Mode | None:
    """None also for a template's list of all three."""
    wanted = _DECLINED.sub("", words.partition("(")[0])
    named = {Mode[found.lastgroup or ""] for found in _MODE.finditer(wanted)}
    if len(named) > 1:
        return None if words.count("/") > 1 else Mode.BOTH
    return next(iter(named), None)


@derived
def brief_of(document: Document) -> Brief:
    if COLOUR.search(document.source.text):  # it would hide a heading, an item or a label
        document = Document(document.path, COLOUR.sub("", document.source.text))
    lines = document.collect(lines_of)
    main = _under(lines, _MAIN)
    modes = _under(lines, r"(?:mediator(?:'s)? )?(?:evaluation )?mode\b")
    ticked = [text for line, text in modes if line.statement.checked]
    return Brief(
        document.path,
        _joined(main[:1] if main and main[0][1].endswith("?") else main),
        tuple(
            KeyQuestion(_NUMBERING.sub("", text), document.locate(at.section, at.start, at.end))
            for line, text in _questions(_under(lines, _KEY))
            if is_filled(text) and (at := line.span)
        ),
        mode_named(next(iter(ticked or [text for _, text in modes]), "")),
        _joined(_under(lines, r"(?:custom |scoring |dimension )?weights\b"), "; "),
        _joined([*_under(lines, r".*\bscope$"), *_under(lines, "constraints")]),
    )


def _under(lines: Sequence[Line], title: str) -> Said:
    """The text under a heading, or else after a label."""
    for at, line in enumerate(lines):
        if line.level and re.match(title, bare_title(line.text)):
            ends = (i for i in range(at + 1, len(lines)) if 0 < lines[i].level <= line.level)
            below = [(each, each.text) for each in lines[at + 1 : next(ends, len(lines))]]
            return [(line, line.value.words)] * bool(line.value.words) + below
    for at, line in enumerate(lines):
        if re.match(title, bare_title(line.label or (line.text if line.stands_out else ""))):
            if line.value.words:
                return [(line, words_of(line.value))]
            below = []
            for each in lines[at + 1 :]:
                is_peer = not is_under(each, line) and not each.cells
                if each.level or (is_peer and (below or each.label)):
                    break
                below.append((each, each.text))
            return below
    return []


def _joined(said: Said, between: str = " ") -> str:
    return between.join(text for _, text in said if is_filled(text))


def _questions(said: Said) -> Said:
    """Its rows, else its outermost items, else its lines that ask something."""
    rows = [(line, _question_in(line)) for line, _ in said if line.cells]
    top = min((line.depth for line, _ in said if line.is_item), default=0)
    items = [(line, text) for line, text in said if line.is_item and line.depth == top]
    asking = [(line, text) for line, text in said if text.endswith("?") or _NUMBERING.match(text)]
    return rows or items or [(x, q) for x, text in asking for q in re.split(r"(?<=\?) ", text)]


def _question_in(row: Line) -> str:
    """Its longest cell that asks something, else its longest."""
    return max((words_of(cell) for _, cell in row.cells), key=lambda c: (c.endswith("?"), len(c)))
