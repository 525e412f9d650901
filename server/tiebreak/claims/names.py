"""Names of things in the code to be built: paths, routes, fields, flags and functions."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from tiebreak.formats.section import Section, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import is_binding
from tiebreak.language.words import COMMON, STRUCTURE, Words, words
from tiebreak.text.patterns import regex


class Style(Enum):
    ROUTE = auto()
    PATH = auto()
    FLAG = auto()
    DOTTED = auto()
    CONSTANT = auto()
    SNAKE = auto()
    CAMEL = auto()
    PASCAL = auto()


_EXTENSIONS = (
    "py|pyi|js|jsx|ts|tsx|mjs|cjs|go|rs|rb|java|kt|kts|cs|swift|php|c|h|cpp|sh|sql|md|json|ya?ml"
    "|toml|xml|html|css|vue|svelte|txt|conf|ini|proto|lock|env|jsonl|csv|dart|exs?|lua|gd|tf|scss"
)
_NAME = regex(
    r"(?<![\w./~$@{<-])(?:"
    r"(?P<method>GET|POST|PUT|PATCH|DELETE)[\s`|]+(?P<ROUTE>/[\w/:{}<>\[\].-]*[\w}>\]])"
    rf"|(?P<PATH>(?:[\w.~$-]*+/)*+[\w.-]*\w\.(?:{_EXTENSIONS})\b(?![\w(/-]|\.\w))"
    r"|(?P<FLAG>--[a-z][a-z\d-]+)"
    r"|(?P<DOTTED>[a-z_]\w++(?:\.[a-z_]\w++)++)(?![(/])"
    r"|(?P<CONSTANT>[A-Z][A-Z\d]*+(?:_[A-Z\d]++)++)\b"
    r"|(?P<SNAKE>_?[a-z][a-z\d]*+(?:_[a-z\d]++)++)\b"
    r"|(?P<CAMEL>[a-z]{2,}+(?:[A-Z][a-z\d]*+)++)\b"
    r"|(?P<PASCAL>(?:[A-Z]++[a-z\d]++){2,})\b"
    r")"
)
_PARAMETER = regex(r"[:{<\[].*")
_MOUNT_POINT = regex(r"api|v\d")
_MOVES = regex(r"\b(?:mov|renam|cop[yi]|convert|migrat|replac|mirror|sync)|→|->|\bfrom\b", re.I)
_WHOLE_VALUE = regex(r"[\s`\"']*(?:\(\))?[`\"'.]*\s*(?:$|\()")


class Name(Claim):
    style: Style
    text: str
    spelling: str  # the same for `user_id`, `userId` and `USER_ID`; of a path, its last part
    method: str  # of a route
    segments: tuple[str, ...]  # with each route parameter as `*`, however it is spelled

    @property
    def is_moved(self) -> bool:
        return bool(_MOVES.search(self.statement.text))


@per_statement
def names(statement: Statement) -> Iterator[Name]:
    """Every name, whatever its role: each use shows that the name is known."""
    for found in _NAME.finditer(statement.text):
        style = found.lastgroup or ""
        text = found[style]
        spelling = text.rpartition("/")[2].lower().replace("_", "")
        segments, method = _segments(text, Style[style]), found["method"] or ""
        yield Name(statement, *found.span(style), Style[style], text, spelling, method, segments)


def _segments(text: str, style: Style) -> tuple[str, ...]:
    if style not in (Style.ROUTE, Style.PATH, Style.DOTTED) or "$" in text:
        return ()
    parts = text.split("." if style is Style.DOTTED else "/")
    segments = (_PARAMETER.sub("*", part) for part in parts if part not in ("", "."))
    return tuple(s for s in segments if not (style is Style.ROUTE and _MOUNT_POINT.fullmatch(s)))


def located_names(section: Section) -> Iterator[tuple[object, Name]]:
    """Names of several segments, each under a key that its near misses share."""
    for name in names(section):
        if name.segments and name.segments[-1] != "*":
            owner = name.segments[0] if name.style is Style.DOTTED else ""
            yield (name.style, name.method, name.segments[-1], owner), name


def labelled_names(section: Section) -> tuple[tuple[Words, Name], ...]:
    """Names that are the whole value of a label that names one thing."""
    return tuple(
        (label, name)
        for name in names(section)
        if (statement := name.statement).label and not statement.cells and is_binding(statement)
        if name.start >= statement.body
        and statement.text[statement.body : name.start].strip(' `"') in ("", name.method)
        and _WHOLE_VALUE.match(statement.text, name.end)
        if len(label := words(statement.label)) > 1 and label - COMMON - STRUCTURE
    )
