"""A Research Brief: the main question, the key questions, the mode and the weights."""

import re
from collections.abc import Sequence

from msgspec import Struct

from tiebreak.documents.document import Document, is_tiebreaker_section, per_document
from tiebreak.documents.roles import bare_title
from tiebreak.features.mediation.parser.conclusion import Mode, mode_named
from tiebreak.features.mediation.parser.lines import Line, is_filled, lines_of
from tiebreak.findings import Location
from tiebreak.text.patterns import regex

_KEY = regex(r"(?:key|research|sub)[- ]?(?:\w+ )?questions\b|questions(?: to answer)?$")
_MAIN = regex(r"(?:(?:main|core|business|primary|research) (?:\w+ )?)?question\b")
_MODE = regex(r"(?:mediator(?:'s)? )?(?:evaluation )?mode\b")
_WEIGHTS = regex(r"(?:custom |scoring |dimension )?weights\b")
_BOUNDS = regex(r".*\bscope$"), regex("constraints")
_NUMBERING = regex(r"^(?:(?:key )?question|k?q)[- ]?\d+\s*[:.)—–-]?\s*", re.IGNORECASE)


class KeyQuestion(Struct, frozen=True):
    wording: str
    at: Location


class Brief(Struct, frozen=True):
    main_question: str
    questions: tuple[KeyQuestion, ...]
    mode: Mode | None
    weights: str  # as written
    bounds: str  # its scope and constraints


@per_document
def brief_of(document: Document) -> Brief:
    own = (section for section in document.sections if not is_tiebreaker_section(section))
    lines = [line for section in own for line in lines_of(section)]
    main = _under(lines, _MAIN)
    return Brief(
        _joined(main[:1] if main and main[0][1].endswith("?") else main[:4]),
        _questions(document, _under(lines, _KEY)),
        _mode(_under(lines, _MODE)),
        _joined(_under(lines, _WEIGHTS), "; "),
        " ".join(_joined(_under(lines, title)) for title in _BOUNDS).strip(),
    )


Said = Sequence[tuple[Line, str]]


def _under(lines: Sequence[Line], title: re.Pattern[str]) -> Said:
    """The text under a heading, or else after a label."""
    for at, line in enumerate(lines):
        if line.level and title.match(bare_title(line.text)):
            ends = (i for i in range(at + 1, len(lines)) if 0 < lines[i].level <= line.level)
            below = [(each, each.text) for each in lines[at + 1 : next(ends, len(lines))]]
            return [(line, line.value.words)] * bool(line.value.words) + below
    for at, line in enumerate(lines):
        if title.match(bare_title(line.label or (line.text if line.stands_out else ""))):
            if line.value.words:
                return [(line, line.value.words)]
            below = []
            for each in lines[at + 1 :]:
                is_peer = each.indent <= line.indent and (line.is_item or not each.is_item)
                if each.level or (is_peer and not each.cells and (below or each.label)):
                    break
                below.append((each, each.text))
            return below
    return []


def _joined(said: Said, between: str = " ") -> str:
    return between.join(text for line, text in said if is_filled(text) and not line.is_header)


def _mode(said: Said) -> Mode | None:
    ticked = [text for line, text in said if _is_ticked(line)]
    return mode_named(next(iter(ticked or [text for _, text in said]), ""))


def _is_ticked(line: Line) -> bool:
    return line.span.section.text[: line.span.start].rstrip(" *").lower().endswith("[x]")


def _questions(document: Document, said: Said) -> tuple[KeyQuestion, ...]:
    top = min((line.indent for line, _ in said if line.is_item), default=None)
    found: list[tuple[Line, str]] = []
    for line, text in said:
        if line.header:
            found.append((line, max((cell.words for cell in line.cells), key=_likeness)))
        elif line.is_item if top is not None else text.endswith("?") or _NUMBERING.match(text):
            found += [(line, text)] if line.indent <= (top or 0) + 1 else []
        elif found and line.indent and not found[-1][1].endswith("?"):
            found[-1] = found[-1][0], f"{found[-1][1]} {text}"
    return tuple(
        KeyQuestion(_NUMBERING.sub("", text), document.locate(at.section, at.start, at.end))
        for line, text in found
        if is_filled(text) and (at := line.span)
    )


def _likeness(cell: str) -> tuple[bool, int]:
    return cell.endswith("?"), len(cell)
