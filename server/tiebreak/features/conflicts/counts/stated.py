"""Numbers that say how many things there are."""

from msgspec import Struct

from tiebreak.documents.section import Statement
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import NUMBERED_THING, SPELLED, UNITS, number
from tiebreak.language.versions import ends_with_product
from tiebreak.text.patterns import regex, sieve

_COUNT = regex(
    rf"(?i)(?<![\w.,#/:~<>$+§–-])(?P<number>\d{{1,3}}|{SPELLED})(?=[ :])"
    rf"(?:(?: +(?!(?:of|to|in|on|for|and|or|with|the|is|are|has|was|as|per|by|from|that|\d+"
    rf"|{SPELLED})\b)[\w`][\w`'/.-]*){{0,3}}? +(?P<noun>[\w-]*[a-rt-z]s|criteria|people|indices)\b"
    r"(?![\w'/-])|(?= *:$))"
)
_OTHER_COUNTS = (
    regex(r"^\w+ *: +\d{1,3}/(?P<number>\d{1,3}) (?P<noun>[a-z]+s)\b"),  # Plans: 2/3 plans done
    regex(r"\b(?P<noun>[A-Za-z]+[a-rt-z]s) +\((?P<number>\d{1,3})(?: total)?\)(?=\s*:?\s*$)"),
    regex(rf"(?i)\ban? (?P<number>\d|{SPELLED})-(?P<noun>tier|step|stage|phase|layer|part)\b"),
    regex(r"(?i)\b(?P<number>both)(?: of)? (?:these|the following) +(?P<noun>[a-z]+s)\b"),
    regex(r"(?i)^number of (?P<noun>[a-z]+s) *: *(?P<number>\d{1,3})$"),
)
_NOT_A_TOTAL = regex(
    rf"(?i:\b(?:{NUMBERED_THING}|up to|at least|at most|than|about|around|over|under|first|last"
    r"|returns?|top|latest|next|every|each|any|per|after|within|max|min|maximum|minimum|or|between"
    r"|remaining|other|\d+ to|(?<!consists )(?<!made up )(?<!one )(?<!total )of)|[≤≥≈=×])\s+$"
    r"|\b[A-Z][a-z]+[A-Z]\w* $"  # a product's version
)
_may_count = sieve(rf"(?<!\w)(?:(?<![.#/-])\d|{SPELLED}|both)")
_TOTAL_ROW = regex(r"(?i)\W*(?:grand |sub-?)?(?:totals?|sum|overall)\b(?:\s*\(.*\)|[\w ]{0,20})\W*")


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
        if value > 1 and noun.lower() not in UNITS and noun != "times" and not is_no_total:
            things = text[match.end("number") : match.end()].strip()
            found.append(Count(statement, *match.span(), value, match.end("number"), noun, things))
    return found or [
        Count(statement, start, max(digits, match.end("noun")), value, digits, noun, noun)
        for pattern in _OTHER_COUNTS
        for match in pattern.finditer(text)
        for (start, digits), noun in [(match.span("number"), match["noun"])]
        for value in [2 if match["number"].lower() == "both" else int(number(match["number"]))]
    ]


def is_total_row(row: Statement) -> bool:
    return bool(_TOTAL_ROW.fullmatch(row.label))
