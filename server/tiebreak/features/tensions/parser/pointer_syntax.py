"""A resolution pointer's parts: `Report > Heading (§2.2), rows 5 to 6; Theme 4` has two."""

import re
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from tiebreak.documents.kinds import stem_of
from tiebreak.features.tensions.parser.passages import ITEM, PARAGRAPH, ROW
from tiebreak.text.patterns import regex

LAST = -1
# How well a heading fits what a pointer asks for.
_SAME, OPENS, _WITHIN, _LEADS = 4, 3, 2, 1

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
_SMALL_WORDS = regex(r"and|the|of|section|see|in|under|above|below|vs|paragraph|row|[与與和及]")
_REMARK = regex(r"(?i)[(（][^()（）\d]*[)）]|\btable\b(?!\W*\d)")
_WITHIN_WHAT = regex(r"(?i)\s*(?:of|in|under)\s")
_FILE = regex(r"([\w./-]+)\.(?:md|markdown)\b|([\w./-]*\w_\w[\w.-]*)$", re.IGNORECASE)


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
    file: str  # the stem of the file that it seems to begin with
    steps_in_file: tuple[str, ...]


@lru_cache(maxsize=4096)
def title_of(text: str) -> Title:
    numbered = _NUMBERING.search(text)
    words = _WORD.findall(_NUMBERING.sub(" ", text, count=1).casefold())
    kept = (
        w.removesuffix("s") if len(w) > 3 else w for w in words if not _SMALL_WORDS.fullmatch(w)
    )
    return Title((*kept,), (numbered[1] or numbered[2] or "") if numbered else "")


def fit_of(wanted: Title, title: Title) -> tuple[int, Title]:
    """How well it fits, and the words that are still to be found under it."""
    asked, words, nothing = wanted.words, title.words, Title((), "")
    shared = len([*takewhile(bool, map(str.__eq__, asked, words))])
    if asked and shared == len(asked):
        return _SAME if asked == words else OPENS, nothing
    if asked and _holds(words, asked):
        return _WITHIN, nothing
    # `Key Themes T2` goes on under `Key Themes`, and `T2 Shade` under `T2. Light`.
    if shared and (shared == len(words) or asked[shared - 1][0].isdigit()):
        return _LEADS, Title(asked[shared:], "")
    # `Theme 3` may be the heading `3. Cost`, under `Key Themes`.
    if asked[1:] and asked[:1] == words[-1:] and asked[1].isdigit():
        return _LEADS, Title(asked[2:], asked[1])
    return _LEADS if wanted.number and wanted.number == title.number else 0, Title(asked, "")


def _holds(words: tuple[str, ...], asked: tuple[str, ...]) -> bool:
    """In that order. A number counts only after the same word."""
    remaining = iter(pairwise(("", *words)))
    return all(
        any(word == own and (before == its or not word[0].isdigit()) for its, own in remaining)
        for before, word in pairwise(("", *asked))
    )


@lru_cache(maxsize=4096)
def parts_of(pointer: str) -> tuple[Part, ...]:
    parts: list[Part] = []
    for piece in _PIECE.finditer(pointer):
        if piece[0].strip():
            parts.append(_part(pointer, piece, parts[-1].steps if parts else ()))
    return (*parts,)


def _part(pointer: str, piece: re.Match[str], earlier: tuple[str, ...]) -> Part:
    start = piece.end() - len(piece[0].lstrip())
    end = piece.start() + len(piece[0].rstrip())
    # A heading may itself hold `#2` or `point 3`, so only the last step is counted in.
    last = max((step.end() for step in _STEP.finditer(pointer, start, end)), default=start)
    found = _COUNTED.search(pointer, last, end)
    written = _STEP.split(pointer[start : found.start() if found else end])
    if found and _WITHIN_WHAT.match(pointer, found.end(), end):
        written.append(pointer[found.end() : end])
    bare = (_REMARK.sub("", each).strip(" ,，:(（") for each in written)
    steps = tuple(step for step in bare if any(title_of(step))) or (earlier if found else ())
    file = _FILE.match(steps[0]) if steps else None
    stem = stem_of(f"{file[1] or file[2]}.md") if file else ""
    inner = (*filter(None, [steps[0][file.end() :].strip(" ,#:")]), *steps[1:]) if file else ()
    counted = _counted(found) if found else None
    return Part((start, end), steps or (() if found else (piece[0].strip(),)), counted, stem, inner)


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
