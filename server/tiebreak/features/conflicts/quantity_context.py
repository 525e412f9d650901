"""Quantities with no label in common, whose surrounding words say that they measure one thing.

The suspect is an amount that nothing like it confirms, where one other amount stands out among
those that are like it. That is what a missed edit leaves.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tiebreak.claims.gauges import KINDS, SET_BY_COUNT, Gauge, likeness
from tiebreak.claims.likeness import UNLIKE, VAGUE, Match, kinship, lead_of, matches
from tiebreak.claims.measured import Measured
from tiebreak.claims.parallel import are_different_cases, stand_in_parallel
from tiebreak.formats.section import Statement
from tiebreak.language.quantities import (
    BARE,
    Bound,
    can_both_hold,
    family_of,
    quantities_in,
    same_amount,
)
from tiebreak.language.setting import all_words, heading_topic, only_surveys
from tiebreak.language.words import (
    COMMON,
    MEASURES,
    compounds,
    contrasted,
    longest_run,
    stem,
    words,
)

MIN_EVIDENCE = 0.1
NEAR_COPY = 1.2  # a likeness
MAX_ECHOES = 10
MAX_RATIO = 30  # amounts further apart than this are of different things
RIVALS_TRIED = 3
FEW = 10  # a survey counts a few of this and a few of that
_NEW = stem("new")


class _Suspicion(NamedTuple):
    evidence: float
    suspect: int
    rivals: tuple[int, ...]  # all with one amount, best first


def rivals_by_context(claims: Sequence[Measured]) -> Iterator[tuple[str, list[list[Measured]]]]:
    """A subject, and the claims for each of two values. The claims have one noun or dimension."""
    gauges = tuple(claim.gauge for claim in claims)
    reported: set[Measured] = set()
    for found in _suspicions(gauges, kinship([claim.statement for claim in claims])):
        claim, rivals = claims[found.suspect], [claims[place] for place in found.rivals]
        if reported.isdisjoint((claim, *rivals[:1])) and _disagree(claim, rivals[0]):
            by_statement = {rival.statement: rival for rival in reversed(rivals)}
            reported.update((claim, *rivals))
            yield _subject(claim, rivals[0]), [[claim], [*reversed(by_statement.values())]]


@lru_cache(maxsize=512)
def _suspicions(gauges: tuple[Gauge, ...], kin: tuple[int, ...]) -> list[_Suspicion]:
    amounts = len({gauge.amount for gauge in gauges})
    # Among many amounts, some will be alike by chance.
    odds = -0.3 * (math.log(amounts + 1) - 1.5)
    wanted = [place for place, gauge in enumerate(gauges) if gauge.sets_a_value and amounts > 1]
    found = (
        _suspicion(gauges, place, rival, ranked, odds)
        for place, ranked in zip(wanted, matches(gauges, kin, likeness, wanted), strict=True)
        for rival in ranked[:RIVALS_TRIED]
        if gauges[rival.place].amount != gauges[place].amount and gauges[rival.place].sets_a_value
    )
    return sorted((each for each in found if each.evidence >= MIN_EVIDENCE), reverse=True)


def _suspicion(
    gauges: Sequence[Gauge], place: int, rival: Match, ranked: list[Match], odds: float
) -> _Suspicion:
    own, other = gauges[place], gauges[rival.place]
    confirmed = next((m.likeness for m in ranked if gauges[m.place].amount == own.amount), UNLIKE)
    others = [match for match in ranked if gauges[match.place].amount != own.amount]
    evidence = (
        lead_of(rival, others, lambda each: gauges[each].amount == other.amount)
        - 0.8 * (confirmed - UNLIKE)
        + 0.25 * (own.is_limit + other.is_limit)
        + 0.6 * (len(own.head) > 1 and own.head == other.head)
        - (Bound.ABOUT in (own.bound, other.bound))
        - ((own.amount[0] == own.amount[1]) != (other.amount[0] == other.amount[1]))
        + odds
    )
    echoes = [m.place for m in others if gauges[m.place].amount == other.amount and m is not rival]
    return _Suspicion(evidence, place, (rival.place, *echoes[:MAX_ECHOES]))


def _disagree(one: Measured, other: Measured) -> bool:
    a, b = one.statement, other.statement
    is_near_copy = likeness(one.gauge, other.gauge) >= NEAR_COPY
    is_moved = is_near_copy and _move_one_end(one, other)
    if can_both_hold(one.quantity, other.quantity) and not is_moved:
        return False
    mine, theirs = one.gauge.near, other.gauge.near
    low, high = sorted((one.quantity.high, other.quantity.high))
    return not (
        (high > MAX_RATIO * low and not mine & theirs & KINDS)
        or (one.quantity.name and other.quantity.name)
        or a in b.ancestors()
        or b in a.ancestors()
        or _is_new_among_all(one.gauge, other.gauge)
        or (_count_other_things(one.gauge, other.gauge) and not is_near_copy)
        or _share_only_a_measure(one.gauge, other.gauge)
        or (one.gauge.is_count and high < FEW and only_surveys(a) and only_surveys(b))
        or not (one.gauge.per <= other.gauge.around and other.gauge.per <= one.gauge.around)
        or contrasted(mine, theirs)
        or _qualify_it_differently(one, other)
        or are_different_cases(a, b)
        or _are_fields_of_two_things(a, b)
        or (stand_in_parallel(a, b) and (a.label == b.label != "" or mine == theirs))
        or any(_is_part_of(*pair) or _stands_beside(*pair) for pair in ((one, other), (other, one)))
    )


def _move_one_end(one: Measured, other: Measured) -> bool:
    """`1-120 characters` and `1-200 characters` overlap, but are two rules for one field."""
    (low, high), (other_low, other_high) = one.gauge.amount, other.gauge.amount
    if Bound.AT_MOST in (one.gauge.bound, other.gauge.bound):  # `1-120`, and `at most 200`
        return (low < high) != (other_low < other_high) and high != other_high
    return low < high and other_low < other_high and (low == other_low) != (high == other_high)


def _are_fields_of_two_things(one: Statement, other: Statement) -> bool:
    """`name` under Project, and `name` under Tag."""
    mine, theirs = heading_topic(one.section), heading_topic(other.section)
    is_one_field = one.label == other.label and one.label.startswith("`")
    return is_one_field and bool(mine and theirs) and mine.isdisjoint(theirs)


def _qualify_it_differently(one: Measured, other: Measured) -> bool:
    """`the profile cache` and `the catalogue cache`."""
    shared = one.gauge.near & other.gauge.near
    mine, theirs = (
        {
            noun
            for qualifier, noun in compounds(a.statement.text)
            if noun in shared and qualifier not in b.gauge.around and qualifier not in VAGUE
        }
        for a, b in ((one, other), (other, one))
    )
    return bool(mine & theirs) and len(shared - VAGUE - mine) < 1


def _share_only_a_measure(one: Gauge, other: Gauge) -> bool:
    """`the geocoder timeout` and `a timeout for printing`."""
    mine, theirs = one.near - VAGUE, other.near - VAGUE
    return bool(mine and theirs) and mine.isdisjoint(other.around) and theirs.isdisjoint(one.around)


def _is_new_among_all(one: Gauge, other: Gauge) -> bool:
    """`5 new tables` and `40 tables`."""
    is_on_one_side = (_NEW in one.phrase) != (_NEW in other.phrase)
    return one.is_count and is_on_one_side and _NEW not in one.said & other.said


def _count_other_things(one: Gauge, other: Gauge) -> bool:
    """`5 tables` and `two tables` need more than their noun in common."""
    if not one.is_count or len((one.phrase | one.key) & (other.phrase | other.key)) > 1:
        return False
    is_a_setting = one.limits_as(other) or one.noun in SET_BY_COUNT
    if is_a_setting and one.near & other.near - COMMON - {one.noun}:
        return False
    shared = one.near & other.near - VAGUE - {one.noun}
    is_confirmed = (one.is_limit and other.is_limit) or not one.company.isdisjoint(other.company)
    return len(shared) < 2 + one.is_everyday - is_confirmed


def _is_part_of(one: Measured, other: Measured) -> bool:
    """Three failing checks may be among five checks, and one task's files among the plan's."""
    mine, theirs = one.gauge.things, other.gauge.things
    is_one_tasks = one.gauge.is_everyday and "task" in one.statement.section.titles
    are_limits = one.gauge.bound is other.gauge.bound in (Bound.AT_MOST, Bound.AT_LEAST)
    is_fewer = one.quantity.high < other.quantity.low and not are_limits
    return is_fewer and bool(theirs) and (mine > theirs or is_one_tasks)


def _stands_beside(one: Measured, other: Measured) -> bool:
    """An author who gives both values side by side means two things by them."""
    statement = one.statement
    beside = statement.listing.items[:30] if statement.listing else []
    related = (each for each in beside if all_words(each) & other.gauge.near - VAGUE)
    return any(
        family_of(amount) == family_of(other.quantity) and same_amount(amount, other.quantity)
        for each in (statement, *related)
        for amount in quantities_in(each)
    )


def _subject(one: Measured, other: Measured) -> str:
    a, b = one.statement, other.statement
    shared = one.gauge.near & other.gauge.around | other.gauge.near & one.gauge.around
    if label := next((c.label for c in (one, other) if len(c.gauge.key & shared) > 1), ""):
        return label
    if one.gauge.is_count and one.gauge.noun != BARE:
        counted = longest_run((a.text, b.text), one.gauge.phrase & other.gauge.phrase)
        near = one.gauge.near & other.gauge.near - COMMON - words(counted)
        about = longest_run((a.text, b.text), near)
        is_plain = len(counted.split()) > 1 or not about
        return f"number of {counted or 'items'}" + ("" if is_plain else f" ({about})")
    named = shared - COMMON | (one.gauge.near | other.gauge.near) & MEASURES
    return longest_run((a.text, b.text), named) or "the amount"
