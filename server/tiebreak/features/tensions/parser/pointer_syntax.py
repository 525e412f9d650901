"""A resolution pointer's parts: `Report > Heading (§2.2), rows 5 to 6; Theme 4` has two."""

import re
from functools import lru_cache
from typing import NamedTuple

from tiebreak.features.tensions.parser.passages import ITEM, PARAGRAPH, ROW
from tiebreak.text.patterns import regex

LAST = -1

_NTH = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
_CHINESE = "一二三四五六七八九十"
_KINDS = {
    PARAGRAPH: r"¶+|\b(?:paragraphs?|paras?|p[aá]rrafos?|absatz)(?![a-z])\.?|段落?",
    ROW: r"\b(?:rows?|filas?|zeile)(?![a-z])|[行列]",
    ITEM: r"(?<!\w)#|\b(?:items?|bullets?|points?|entry|no\.)(?![a-z])|[条條项項点點]",
}
_KIND = "|".join(_KINDS.values())
_NUMBERS = rf"\d{{1,4}}(?:\s*(?:[-–—~,，、&/]|to|and|through)\s*(?:{_KIND})?\s*\d{{1,4}})*(?!\.?\d)"
_COUNTED = regex(
    rf"(?:\btable,? +|表格?)?(?:(?P<kind>{_KIND})\s*(?P<numbers>{_NUMBERS}|N\b)"
    rf"|(?:第\s*|\b)(?P<nth>{_NTH}|last|final|\d+(?:st|nd|rd|th)"
    rf"|(?<=第)\s*(?:[{_CHINESE}]|{_NUMBERS}))\s*(?P<after>{_KIND}))",
    re.IGNORECASE,
)
_NUMBERING = regex(
    r"(?:§+|\bsec(?:tion)?s?\b\.?)\s*(\d+(?:\.\d+)*)\.?|^\W*(\d+(?:\.\d+)*)[.)、]?(?=\s|$)"
    rf"|^\W*(?:[IVX]+|[A-Z])[.)] |^[{_CHINESE}]+、",
    re.IGNORECASE,
)
_PIECE = regex(r"[^;；]+")
_STEP = regex(r"\s*(?:-?>|[›»→＞])\s*")
_WORD = regex(r"[\u2e80-\ud7ff]|\d+(?:\.\d+)*|[^\W\d_\u2e80-\ud7ff]+")
_SMALL_WORDS = frozenset(("and", "the", "of", "section", "see", "in", "above", "below"))


class Title(NamedTuple):
    words: tuple[str, ...]  # without case, numbering, plurals and small words
    number: str


class Counted(NamedTuple):
    kind: str
    numbers: tuple[int, ...]  # none for a placeholder
    span: tuple[int, int]  # in the pointer
    digits: tuple[int, int] | None  # where a lone number is written
    is_exact: bool  # it spells out its kind, which `¶` and `#` leave open


class Part(NamedTuple):
    span: tuple[int, int]
    steps: tuple[str, ...]  # outermost first
    counted: Counted | None


@lru_cache(maxsize=4096)
def title_of(text: str) -> Title:
    numbered = _NUMBERING.search(text)
    words = _WORD.findall(_NUMBERING.sub(" ", text, count=1).casefold())
    kept = (w.removesuffix("s") if len(w) > 3 else w for w in words if w not in _SMALL_WORDS)
    return Title((*kept,), (numbered[1] or numbered[2] or "") if numbered else "")


@lru_cache(maxsize=4096)
def parts_of(pointer: str) -> tuple[Part, ...]:
    return tuple(_part(pointer, piece) for piece in _PIECE.finditer(pointer) if piece[0].strip())


def _part(pointer: str, piece: re.Match[str]) -> Part:
    start = piece.end() - len(piece[0].lstrip())
    end = piece.start() + len(piece[0].rstrip())
    # A heading may itself hold `#2` or `point 3`, so only the last step is counted in.
    last = max((step.end() for step in _STEP.finditer(pointer, start, end)), default=start)
    found = _COUNTED.search(pointer, last, end)
    written = _STEP.split(pointer[start : found.start() if found else end])
    steps = tuple(step for each in written if (step := each.strip(" ,，:(（")))
    return Part((start, end), steps, _counted(found) if found else None)


def _counted(found: re.Match[str]) -> Counted:
    mark, group = found["kind"] or found["after"], "numbers" if found["kind"] else "nth"
    kind = next(kind for kind, marks in _KINDS.items() if re.fullmatch(marks, mark, re.IGNORECASE))
    written = found[group].strip().lower()
    numbers = [int(each) for each in re.findall(r"\d+", written)]
    if len(numbers) == 2 and re.search(r"[-–—~]|to|through", written):
        numbers = [*range(numbers[0], numbers[1]), numbers[1]]
    for names in (_NTH.split("|"), list(_CHINESE)):
        if written in names:
            numbers = [names.index(written) + 1]
    if written in ("last", "final"):
        numbers = [LAST]
    digits = found.span(group) if written.isdigit() else None
    return Counted(kind, (*numbers,), found.span(), digits, mark[0] not in "¶#")
