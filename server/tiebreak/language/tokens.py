"""The one tokeniser: a sentence as words, names from code, numbers and marks."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from tiebreak.language.words import Words, word_list
from tiebreak.text.patterns import regex


class Sort(Enum):
    WORD = auto()
    NAME = auto()  # in backticks, or shaped like a path, route, flag or identifier
    NUMBER = auto()
    MARK = auto()


class Token(Struct, frozen=True, gc=False):
    start: int
    end: int
    sort: Sort
    text: str  # without backticks
    lower: str
    word: str  # the same, but empty for a name, which is no word of its sentence
    stems: tuple[str, ...]  # of the words in it that carry a subject


_PART = r"[\w{}<>*-]"
_TOKEN = regex(
    r" ?(?:(?P<plain>(?![Tt]imes? out)[A-Za-z][a-z]*+(?![^ ,]))"  # most tokens, so they go first
    r"|`+(?P<code>[^`]+)`+"
    r"|(?P<name>https?://[^\s)]*[\w/]"
    rf"|(?<![\w/])(?:~|\.{{1,2}})?/[A-Za-z_.{{:](?:[./:]?{_PART})*+/?"
    rf"|(?<![\w-])--[a-z][\w-]*"
    rf"|(?<![\w.])\.[a-z]{{2}}(?:[./]?{_PART})*+/?"
    rf"|(?=[\w./-]{{0,200}}?(?:\w_\w|\w\w\.[a-z]\w|/(?![\w/])))[A-Za-z_](?:[./]?[\w-])*+/?(?:\(\))?"
    r"|X(?:-[A-Z]\w*)+|[a-z]{2,}[A-Z][a-z]\w*(?:\(\))?|[A-Za-z]\w*\(\))"
    r"|(?P<number>\d+(?:[.,]\d+)*+(?!\w))"
    r"|(?P<word>[Tt]imes? out\b|\w+(?:[-'.]\w+)*+(?:\+\+|#)?)"
    r"|(?P<mark>-+>|=>|--?(?=\s)|[^\w\s`]))"
)
_SORTS = {
    "plain": Sort.WORD,
    "code": Sort.NAME,
    "name": Sort.NAME,
    "number": Sort.NUMBER,
    "word": Sort.WORD,
    "mark": Sort.MARK,
}


@lru_cache(maxsize=2048)
def tokens(text: str) -> tuple[Token, ...]:
    return tuple(
        [
            Token(*found.span(group) + _reading(group, found[group]))
            for found in _TOKEN.finditer(text)
            if (group := found.lastgroup)
        ]
    )


def stems_of(said: Iterable[Token]) -> Words:
    return Words([stem for token in said for stem in token.stems])


@lru_cache(maxsize=4096)
def _reading(group: str, text: str) -> tuple[Sort, str, str, str, tuple[str, ...]]:
    sort, lower = _SORTS[group], text.lower()
    stems = tuple(word_list("timeout" if text.endswith(" out") else text))
    return sort, text, lower, "" if sort is Sort.NAME else lower, stems
