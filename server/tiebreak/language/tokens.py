"""The one tokeniser: a sentence as words, names from code, numbers and marks."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tiebreak.language.words import word_list
from tiebreak.text.patterns import regex


class Sort(Enum):
    WORD = auto()
    NAME = auto()  # in backticks, or shaped like a path, route, flag or identifier
    NUMBER = auto()
    MARK = auto()


class Token(NamedTuple):
    sort: Sort
    start: int
    end: int
    text: str  # without backticks
    lower: str
    stems: tuple[str, ...]  # of the words in it that carry a subject


_PART = r"[\w{}<>*-]"
_TOKEN = regex(
    r"`+(?P<code>[^`]+)`+"
    r"|(?P<name>https?://[^\s)]*[\w/]"
    rf"|(?<![\w/])(?:~|\.{{1,2}})?/[A-Za-z_.{{:](?:[./:]?{_PART})*+/?"
    rf"|(?<![\w-])--[a-z][\w-]*"
    rf"|(?<![\w.])\.[a-z]{{2}}(?:[./]?{_PART})*+/?"
    rf"|(?=[\w./-]{{0,200}}?(?:\w_\w|\w\w\.[a-z]\w|/(?![\w/])))[A-Za-z_](?:[./]?[\w-])*+/?(?:\(\))?"
    r"|X(?:-[A-Z]\w*)+|[a-z]{2,}[A-Z][a-z]\w*(?:\(\))?|[A-Za-z]\w*\(\))"
    r"|(?P<number>\d+(?:[.,]\d+)*+(?!\w))"
    r"|(?P<word>[Tt]imes? out\b|\w+(?:[-'.]\w+)*+(?:\+\+|#)?)"
    r"|(?P<mark>-+>|=>|--?(?=\s)|[^\w\s`])"
)
_SORTS = {
    "code": Sort.NAME,
    "name": Sort.NAME,
    "number": Sort.NUMBER,
    "word": Sort.WORD,
    "mark": Sort.MARK,
}


@lru_cache(maxsize=256)
def tokens(text: str) -> tuple[Token, ...]:
    return tuple(
        [
            Token(_SORTS[group], found.start(group), found.end(group), *_reading(found[group]))
            for found in _TOKEN.finditer(text)
            if (group := found.lastgroup)
        ]
    )


@lru_cache(maxsize=20_000)
def _reading(text: str) -> tuple[str, str, tuple[str, ...]]:
    return text, text.lower(), tuple(word_list("timeout" if text.endswith(" out") else text))
