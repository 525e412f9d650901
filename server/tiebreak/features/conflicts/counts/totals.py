"""Totals, and what their parts come to."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import Role
from tiebreak.documents.section import (
    Form,
    Listing,
    Section,
    Statement,
    statements_where,
)
from tiebreak.features.conflicts.counts.runs import parts_of
from tiebreak.features.conflicts.counts.stated import is_total_row
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import as_written
from tiebreak.language.quantities import BARE, Bound, Quantity, family_of, quantities_in
from tiebreak.language.setting import all_words
from tiebreak.language.words import stems, words
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex

HOUR = 3600
_START = attrgetter("start")

_NOT_SUMMED = stems(
    "average avg mean rate ratio score coverage latency maximum minimum delta change"
)
_WEIGHTED = stems("weight weighted")
_SUM = regex(
    r"(?<![+*×/-] )(?<![\w.,^*/)-])(\d{1,9}(?: \+ \d{1,9})+) = (\d{1,9})(?![.,]\d|\w| [*×/+-])"
)
_OPENS_PARTS = regex(r"\(\d|: \d")
_BREAKDOWN = regex(r"[^(),;.:\d]{0,30}(?:\(|: )(?P<parts>\d[^()]*?)(?:\)|\.?$)")
_PART = regex(r"\s*(\d{1,6})(?: (?!(?:in|of|on|for|per)\b)[^\d\s]+){1,3}\s*")


class WrongTotal(Struct, frozen=True):
    stated: Claim
    parts: Claim  # the last of them
    subject: str
    actual: str  # written as the stated total is
    digits: Claim


@derived
def wrong_totals(section: Section) -> tuple[WrongTotal, ...]:
    if section.role in (Role.SUPERSEDED, Role.REPORT):
        return ()
    in_listings = (wrong for listing in section.listings for wrong in _in_listing(listing))
    prose = filter(quantities_in, _adding_up_wrongly(section))
    return (*in_listings, *(wrong for statement in prose for wrong in _in_statement(statement)))


def _in_listing(listing: Listing) -> Iterator[WrongTotal]:
    if len(listing.items) < 2 or listing.block.shape is Shape.CODE:
        return
    if is_total_row(listing.items[-1]):
        yield from _in_columns(listing, listing.items[:-1], listing.items[-1])
    elif not listing.columns:
        yield from _beside_a_list(listing)


def _beside_a_list(listing: Listing) -> Iterator[WrongTotal]:
    """A total in the sentence that introduces a list of amounts, or on the line after it."""
    statements = listing.items[0].section.statements
    first, last = (bisect_left(statements, listing.items[at].start, key=_START) for at in (0, -1))
    around = (*statements[last + 1 : last + 2], *statements[max(0, first - 1) : first])
    totals = [each for each in around if each.form is Form.PROSE and "total" in all_words(each)]
    for total in totals[:1]:
        parts = [each[0] for each in map(quantities_in, listing.items) if len(each) == 1]
        if len(parts) < len(listing.items) or len({family_of(each) for each in parts}) > 1:
            return
        stated = [each for each in quantities_in(total) if each.dimension == parts[0].dimension]
        if len(stated) == 1:
            # Parts that run side by side take as long as the longest.
            is_longest = stated[0].dimension == "time" and stated[0].low == max(
                p.low for p in parts
            )
            yield from () if is_longest else _compare(stated[0], parts, "Total")


def _in_columns(listing: Listing, parts: list[Statement], total: Statement) -> Iterator[WrongTotal]:
    has_subtotals = any("total" in row.label.lower() or is_total_row(row) for row in parts)
    if has_subtotals or len(parts) < 2:
        return
    if words(" ".join((total.label, *listing.columns))) & _WEIGHTED:
        return
    for column, title in list(enumerate(listing.columns))[1:] or [(0, "")]:
        stated, *amounts = (_amount(row, column) for row in (total, *parts))
        if stated and all(amounts) and not words(title) & _NOT_SUMMED:
            subject = f"{total.label} of {title}" if title else total.label
            yield from _compare(stated, list(filter(None, amounts)), subject)


def _amount(row: Statement, column: int) -> Quantity | None:
    if row.cells and column >= len(row.cells):
        return None
    start, end = row.cells[column][1:] if row.cells else (row.body, len(row.text))
    inside = [amount for amount in quantities_in(row) if start <= amount.start < end]
    leads = inside and not row.text[start : inside[0].start].strip(" ~")
    return inside[0] if leads and (len(inside) == 1 or not row.cells) else None


def _compare(stated: Quantity, parts: list[Quantity], subject: str) -> Iterator[WrongTotal]:
    every = (stated, *parts)
    units = {amount.unit for amount in every if amount.dimension != BARE}
    dimensions = {unit.dimension for unit in units}
    if len(dimensions) > 1 or any(a.bound in (Bound.AT_MOST, Bound.AT_LEAST) for a in every):
        return
    if dimensions == {"time"} and len(units) > 1 and max(unit.size for unit in units) > HOUR:
        return  # a working day is not 24 hours, nor a working week 7 days
    # A number with no unit is in the total's. So are all of them, if the total has none.
    size = stated.unit.size
    sizes = [a.unit.size if BARE in (a.dimension, stated.dimension) else size for a in parts]
    low = sum(amount.low / each for amount, each in zip(parts, sizes, strict=True))
    high = sum(amount.high / each for amount, each in zip(parts, sizes, strict=True))
    is_share = dimensions == {"share"}
    is_rounded = is_share or len(units) > 1 or any(a.low / a.unit.size % 1 for a in every)
    is_rough = low != high or any(amount.bound is Bound.ABOUT for amount in every)
    slack = max(high, stated.low / size) * (0.15 if is_rough else 0.02 if is_rounded else 1e-9)
    if stated.low / size <= high + slack and low - slack <= stated.high / size:
        return
    if is_share and min(a.low for a in parts) <= stated.low <= max(a.low for a in parts):
        return  # an overall rate
    digits = Claim(stated.statement, *stated.digits)
    ends = dict.fromkeys(as_written(round(end, 2), digits.written) for end in (low, high))
    yield WrongTotal(stated, parts[-1], subject, "-".join(ends), digits)


def _in_statement(statement: Statement) -> Iterator[WrongTotal]:
    for found in _SUM.finditer(statement.text) if " = " in statement.text else ():
        actual = sum(map(int, found[1].split(" + ")))
        if actual != int(found[2]):
            stated = Claim(statement, *found.span(2))
            yield WrongTotal(stated, Claim(statement, *found.span(1)), "Sum", str(actual), stated)
    if _OPENS_PARTS.search(statement.text):
        yield from filter(None, map(_against_breakdown, quantities_in(statement)))


_adding_up_wrongly = statements_where(lambda s: s.form is not Form.CODE and any(_in_statement(s)))


def _against_breakdown(stated: Quantity) -> WrongTotal | None:
    """`12 tests (6 unit, 5 contract)`."""
    statement = stated.statement
    found = _BREAKDOWN.match(statement.text, stated.end)
    is_count = family_of(stated) == BARE != stated.dimension and stated.low == stated.high
    if not found or not is_count or stated.bound is not Bound.EXACT:
        return None
    parts = [_PART.fullmatch(part) for part in parts_of(found["parts"])]
    actual = sum(int(part[1]) for part in parts if part)
    # Far from the total, the numbers are only some of its parts, or count something else.
    is_near = 0 < abs(actual - stated.low) <= max(3, stated.low / 3)
    if len(parts) < 2 or not all(parts) or not is_near:
        return None
    digits = Claim(statement, *stated.digits)
    things = stated.written.removeprefix(digits.written).strip()
    listed = Claim(statement, *found.span("parts"))
    return WrongTotal(stated, listed, f"Number of {things}", str(actual), digits)
