"""Every value in a statement, whatever it is the value of, and whether two are the same."""

import math
import re
from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Form, Section, Statement
from tiebreak.language.choices import Choice
from tiebreak.language.claim import Claim
from tiebreak.language.frequencies import frequencies_in
from tiebreak.language.names import Naming
from tiebreak.language.numbers import DIGITS, NUMBERED_THING, SPELLED, UNITS, Unit, number
from tiebreak.language.quantities import (
    BARE,
    Bound,
    Quantity,
    family_of,
    quantities_in,
    same_amount,
)
from tiebreak.language.spellings import Name, names_in
from tiebreak.language.versions import Version, product_ending
from tiebreak.language.vocabulary import Option, Vocabulary
from tiebreak.text.patterns import regex

_MAX_FIGURES = 30  # in one statement
_LONGEST_FIGURE = 40  # characters
_DIGIT = regex(r"\d")
_RELEASE = regex(
    r"(?<![\d.])(?P<v>(?<![\w/-])v)?(?P<number>\d{1,4}(?:\.\d+){0,3})(?![\w%]|\.\d|-\d)"
)
_A_FIGURE = (
    r"(?=\d)(?<![\w.#/§$\[])(?<!\d[–-])(?P<figure>\d[\d_]*(?:\.\d+)?(?: ?\* ?\d[\d_]*){0,5})"
    r"(?!\w|[.,/–-]\d)"
)
_ANY_FIGURE = regex(_A_FIGURE)
_FIGURE = regex(
    # These are passed over: dates, times, and numbers that name a thing or open an item.
    rf"(?i)\d{{4}}-\d\d-\d\d[\w:.]*|\b{NUMBERED_THING}:?\s+[\d.–-]+(?:(?:,| and| or) [\d.]+\b)*"
    r"|\b[a-z]+-[\d.-]+|\b0\d[\d.:-]*"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?(?:\w\w)?, \d{4}"
    r"|(?<!\w)\(\d\) |\d?>&(?:amp;)?\d"
    r"|^\W*[\d.-]+(?:[.)] |  |-[A-Z])|\b\d\d?(?::\d\d)+\b|\d+(?:\.\d+){2,}|\w\.[a-z]{1,4}:[\d-]+"
    rf"|{_A_FIGURE}"
)
_NUMBER = regex(rf"(?i)(?:{DIGITS})(?:(?-i:[kKM])\b| +(?:thousand|million|billion))?|{SPELLED}\b")
_GO_UNIT = regex(r" ?\* ?time\.(\w+)")
_SETTING = regex(r"(?i)\b(?:true|false)\b|(?<=\w=)[a-z][\w-]*\b(?![.(/])")
_ARROW = regex(r" (?:>|→|-+>|=>) ")
_COMMA = regex(r",? (?:and )?then |,? and |, ")
_IS_AN_ORDER = regex(r"(?i)\b(?:order|precedence|priority|sequence)\b[^:]{0,20}(?::| of| is)")
_NAMES_AN_ORDER = regex(r"(?i)\b(?:order|precedence|priority)\b[^>→]*[>→]")
_BEFORE_A_STEP = regex(r".*(?:[:;(|—]|\b(?:is|are|of|as|by|in|order|precedence)\b)")
_AFTER_A_STEP = regex(r"[;()|—]|[.,](?: |$)")
_SHORTEST_CHAIN = 3
# The units in which code counts without saying so.
_TICKS = {
    "time": (1, 1e-3, 60, 3600, 86400),
    "size": (1, 2**10, 2**20, 1.024, 1.024**2, 1.024**3),
}


class Release(Claim):
    """The number of a version."""

    product: str  # empty where the words before it name none


class Pick(Claim):
    """A technology, or another option that has rivals."""

    option: Option


class Literal(Claim):
    """A word that a setting takes."""


class Chain(Claim):
    """Things in an order: `cache > database > default`."""

    steps: tuple[tuple[int, int], ...]

    @property
    def order(self) -> list[str]:
        steps = (Claim(self.statement, *each).written for each in self.steps)
        return [step.replace("`", "").lower() for step in steps]


class End(Quantity):
    """One end of a range."""

    of: tuple[float, float] = (0, 0)


def values_in(statement: Statement, vocabulary: Vocabulary) -> list[Claim]:
    """Where two overlap, the one that says more comes first."""
    return [
        *chains_in(statement),
        *(each for each in amounts_in(statement) if not isinstance(each, End)),
        *releases_in(statement),
        *names_in(statement),
        *picks_in(statement, vocabulary),
        *(Literal(statement, *found.span()) for found in _SETTING.finditer(statement.text)),
    ]


def as_value(claim: Claim) -> Claim:
    """The value of a mention in the index of subjects."""
    statement = claim.statement
    if isinstance(claim, Version):
        return next(filter(claim.overlaps, releases_in(statement)), claim)
    if isinstance(claim, Choice) and claim.option:
        return Pick(statement, claim.start, claim.end, claim.option)
    return Name(statement, claim.start, claim.end) if isinstance(claim, Choice | Naming) else claim


def picks_in(statement: Statement, vocabulary: Vocabulary) -> list[Pick]:
    return [Pick(statement, *found) for found in vocabulary.find(statement.text)]


def releases_in(statement: Statement) -> Iterator[Release]:
    for found in _RELEASE.finditer(statement.text):
        start, end = found.span("number")
        product = product_ending(statement.text[max(0, found.start() - 32) : found.start()])
        is_measured = any(
            each.start <= start < each.end and family_of(each) != BARE
            for each in quantities_in(statement)
        )
        if (product or found["v"] or found["number"].count(".") == 2) and not is_measured:
            yield Release(statement, start, end, product)


def chains_in(statement: Statement) -> Iterator[Chain]:
    text = statement.text
    joints = list(_ARROW.finditer(text))
    if not joints and (announced := _IS_AN_ORDER.search(text)):
        joints = list(_COMMA.finditer(text, announced.end()))
    if len(joints) + 1 >= _SHORTEST_CHAIN or (joints and _NAMES_AN_ORDER.search(text)):
        lead = _BEFORE_A_STEP.match(text, 0, joints[0].start())
        tail = _AFTER_A_STEP.search(text, joints[-1].end())
        starts = [lead.end() if lead else 0, *(each.end() for each in joints)]
        ends = [*(each.start() for each in joints), tail.start() if tail else len(text)]
        steps = tuple(
            (end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip()))
            for start, end in zip(starts, ends, strict=True)
        )
        if all(start < end for start, end in steps):
            yield Chain(statement, steps[0][0], steps[-1][1], steps)


@derived
def _amounts(_section: Section) -> dict[Statement, list[Quantity]]:
    return {}


def amounts_in(statement: Statement) -> list[Quantity]:
    """With the ends of ranges, and the figures that nothing says the meaning of."""
    known = _amounts(statement.section)
    if statement not in known:
        read: list[Quantity] = [*quantities_in(statement), *frequencies_in(statement)]
        known[statement] = _with_figures(statement, read) if _DIGIT.search(statement.text) else read
    return known[statement]


@derived
def amounts_skimmed(section: Section) -> list[Quantity]:
    """With figures that `amounts_in` would pass over, which is what takes its time."""
    found: list[Quantity] = []
    for statement in section.statements:
        read = (*quantities_in(statement), *frequencies_in(statement))
        found += (*read, *(end for each in read for end in ends_of(each)))
        found += _figures(statement, list(_ANY_FIGURE.finditer(statement.text)))
    return found


def _with_figures(statement: Statement, read: list[Quantity]) -> list[Quantity]:
    versions, found = list(releases_in(statement)), list(_FIGURE.finditer(statement.text))
    passed = [Claim(statement, *each.span()) for each in found if not each["figure"]]
    read = [each for each in read if each.dimension != BARE or not any(map(each.overlaps, passed))]
    read = [each for each in read if not any(map(each.overlaps, versions))]
    figures = _figures(statement, [each for each in found if each["figure"]][:_MAX_FIGURES])
    more = (each for each in figures if not any(map(each.overlaps, (*read, *versions))))
    return [*read, *(end for each in read for end in ends_of(each)), *more]


def _figures(statement: Statement, every: list[re.Match[str]]) -> Iterator[Quantity]:
    for found in every:
        span, go = found.span("figure"), _GO_UNIT.match(statement.text, found.end())
        if len(found[0]) <= _LONGEST_FIGURE and not _is_a_piece(statement, found):
            unit = UNITS.get(go[1].lower() if go else "", Unit(BARE, 1))
            value = math.prod(map(number, found[0].replace("*", " ").split())) * unit.size
            yield Quantity(statement, *span, value, value, unit, Bound.EXACT, span)


def _is_a_piece(statement: Statement, figure: re.Match[str]) -> bool:
    """`000` in `1,000,00`. In code, a comma parts two arguments."""
    before = statement.text[: figure.start()][-2:]
    return statement.form is not Form.CODE and before[:1].isdigit() and before[1:] in ",' "


def ends_of(amount: Quantity) -> list[End]:
    """Nothing for one amount, or for a range whose ends cannot be changed alone."""
    figures = list(_NUMBER.finditer(amount.statement.text, *amount.digits))
    if amount.low == amount.high or len(figures) != 2:
        return []
    whole = amount.low, amount.high
    if figures[1][0][-1].isalpha() != figures[0][0][-1].isalpha():
        return []  # `5-10k`
    return [
        End(amount.statement, *each.span(), at, at, amount.unit, Bound.EXACT, each.span(), of=whole)
        for each, at in zip(figures, whole, strict=True)
    ]


def is_same_value(one: Claim, other: Claim) -> bool:
    if isinstance(one, Quantity) and isinstance(other, Quantity):
        if family_of(one) == family_of(other) != BARE:
            return same_amount(one, other)
        # Only the thing counted differs, or a unit is half typed.
        figures = ((each.low / each.unit.size, each.high / each.unit.size) for each in (one, other))
        return all(map(math.isclose, *figures))
    if isinstance(one, Pick) and isinstance(other, Pick):
        return one.option is other.option
    return type(one) is type(other) and one.written == other.written


def is_same_amount(one: Quantity, other: Quantity) -> bool:
    """`30 seconds` is also `30_000` in code, and `3 attempts` may be `3 failures`."""
    if one.dimension == other.dimension:
        return same_amount(one, other)
    if family_of(one) == family_of(other):
        return (one.low, one.high) == (other.low, other.high)
    if BARE not in (one.dimension, other.dimension):
        return False
    bare, measured = (one, other) if one.dimension == BARE else (other, one)
    # A small figure is too common to be taken for the same amount in another unit.
    ticks = _TICKS.get(measured.dimension, ()) if bare.low >= 60 or bare.name else ()
    sizes = (measured.unit.size, *ticks, *(100,) * (measured.dimension == "share" and bare.low < 1))
    return any(
        math.isclose(bare.low * size, measured.low)
        and math.isclose(bare.high * size, measured.high)
        for size in sizes
    )


def in_terms_of(holder: Quantity, was: Quantity, now: Quantity) -> Quantity:
    """The amount that `holder` must state, once `was`, which it restates, has become `now`."""
    if holder.unit == was.unit and family_of(now) != BARE:
        return now
    scale = holder.high / was.high if was.high else 1
    return replace(now, low=now.low * scale, high=now.high * scale, unit=holder.unit)
