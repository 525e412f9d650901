"""Numbers that announce how many things follow."""

import re
from functools import lru_cache

from msgspec import Struct

from tiebreak.claims.versions import ends_with_product
from tiebreak.formats.section import Statement
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import NUMBERED_THING, SPELLED, UNITS, number
from tiebreak.text.patterns import regex

_COUNT = regex(
    rf"(?<![\w.,#/:~<>$+–-])(?P<number>\d{{1,3}}|{SPELLED})(?=[ :])"
    rf"(?:(?: +(?!(?:of|to|in|on|for|and|or|with|the|is|are|has|was|as|per|by|from|that|\d+"
    rf"|{SPELLED})\b)[\w`'/.-]+){{0,3}}? +(?P<noun>[a-z-]*[a-rt-z]s|criteria|people|indices)\b"
    r"(?![\w'/-])|(?= *:$))",
    re.IGNORECASE,
)
# `Plans: 2/3 plans done`, `A three-tier approach`, and `Lifecycle points (20 total)`.
_OTHER_COUNTS = (
    regex(r"^\w+ *: +\d{1,3}/(?P<number>\d{1,3}) (?P<noun>[a-z]+s)\b"),
    regex(
        rf"(?<![\w.-])(?P<number>\d|{SPELLED})-(?P<noun>tier|step|stage|phase|layer|part|pass)\b",
        re.IGNORECASE,
    ),
    regex(r"\b(?P<noun>[A-Za-z]+[a-rt-z]s) +\((?P<number>\d{1,3})(?: total)?\)(?=\s*:?\s*$)"),
)
_NOT_A_TOTAL = regex(
    rf"(?:\b(?:{NUMBERED_THING}|up to|at least|at most|than|about|around|over|under|first|last"
    r"|next|every|each|per|of|after|within|max|min|maximum|minimum|or|between|remaining|other"
    r"|\d+ to)|[≤≥≈=×])\s+$",
    re.IGNORECASE,
)
_TOTAL_ROW = regex(
    r"\W*(?:grand |sub-?)?(?:totals?|sum|overall)\b(?:\s*\(.*\)|[\w ]{0,20})\W*", re.IGNORECASE
)


class Count(Claim):
    """Its span is the number and its noun."""

    value: int
    digits: int  # where the number ends
    noun: str
    things: str  # the noun with what qualifies it: "contract files"


class Tally(Struct, frozen=True):
    """A count that is not the number of things there are."""

    count: Count
    listed: Claim  # the last of those things
    size: int
    is_certain: bool


def counts_in(statement: Statement) -> list[Count]:
    text, found = statement.text, []
    if not _may_count(text):
        return []
    for match in _COUNT.finditer(text):
        noun, value = match["noun"] or "", int(number(match["number"]))
        before = text[max(0, match.start() - 20) : match.start()]
        is_no_total = _NOT_A_TOTAL.search(before) or ends_with_product(before)
        if value > 1 and noun.lower() not in UNITS and not is_no_total:
            things = text[match.end("number") : match.end()].strip()
            found.append(Count(statement, *match.span(), value, match.end("number"), noun, things))
    return found or [
        Count(statement, *match.span("number"), value, match.end("number"), noun, noun)
        for pattern in _OTHER_COUNTS
        for match in pattern.finditer(text)
        for value, noun in [(int(number(match["number"])), match["noun"].removesuffix("s") + "s")]
        if value > 1
    ]


@lru_cache(maxsize=128)
def _may_count(text: str) -> bool:
    return any(pattern.search(text) for pattern in (_COUNT, *_OTHER_COUNTS))


def is_near(stated: int, size: int) -> bool:
    """Near enough to be a forgotten number, where only their name ties the two together."""
    return abs(stated - size) <= max(2, stated // 5)


def is_checklist_tally(statement: Statement, start: int) -> bool:
    """`[x] Stories written (4 stories)` counts them all."""
    return statement.checked is not None and statement.text.endswith("(", 0, start)


def is_total_row(row: Statement) -> bool:
    return bool(_TOTAL_ROW.fullmatch(row.label))
