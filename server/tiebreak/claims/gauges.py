"""A quantity as words and numbers alone, and how likely two of them are to measure one thing."""

from functools import lru_cache

from tiebreak.claims.likeness import VAGUE, Context, cosine, echo, weight
from tiebreak.language.quantities import BARE, Bound
from tiebreak.language.words import COMMON, MEASURES, Words, contrasted, stems

# Two amounts that take different words from here measure different things.
KINDS = stems(
    "timeout expiry interval delay retention latency coverage accuracy estimate effort debounce"
    " length width height cost price uptime"
)
# Plans count these again for every step, so two such counts are rarely of the same things.
_EVERYDAY = stems("task test file line issue step option item case example change commit violation")
# Plans count these only to set them.
SET_BY_COUNT = stems("digit replica retry attempt shard thread worker round")
_OFTEN_LIMITED = _EVERYDAY | stems("character word token") | {BARE}


class Gauge(Context, frozen=True):
    """Get one from `gauge_of`, which gives the same object for the same content."""

    noun: str  # what is counted, or the dimension
    is_count: bool
    amount: tuple[float, float]
    bound: Bound
    phrase: Words  # the noun with what qualifies it
    head: Words  # what the number is directly attached to
    key: Words  # the label
    per: Words  # the `user` of `10 connections per user`
    company: frozenset[tuple[str, float]]  # the statement's other amounts
    is_limit: bool  # a limit or target, as against a figure that only describes
    sets_a_value: bool  # False for a result, a guess, test data and a number that nothing names

    @property
    def things(self) -> Words:
        return self.phrase - COMMON

    @property
    def is_everyday(self) -> bool:
        return self.noun in _EVERYDAY

    def limits_as(self, other: "Gauge") -> bool:
        """True for two caps on, or two floors under, things that are not counted everywhere."""
        is_bounded = self.bound is other.bound and self.bound in (Bound.AT_MOST, Bound.AT_LEAST)
        return is_bounded and self.is_count and self.noun not in _OFTEN_LIMITED

    def counts_the_same_as(self, other: "Gauge") -> bool:
        """True for `20 retry queues` and `ten retry queues`."""
        return len(self.things) > 1 and self.things == other.things


gauge_of = lru_cache(maxsize=8192)(Gauge)


@lru_cache(maxsize=32_768)
def likeness(one: Gauge, other: Gauge) -> float:
    shared, echoed = one.near & other.near, echo(one, other)
    score = (
        -1.75
        + 0.3 * min(weight(shared), 4)
        + 0.95 * cosine(one.near, other.near)
        + 0.1 * min(weight(echoed), 3)
        + 1.5 * cosine(one.said, other.said)
        + 0.1 * min(len(one.around & other.around - VAGUE), 6)
        + 0.15 * bool((shared | echoed) & MEASURES)
        + _of_one_side(one, other)
        + _of_one_side(other, one)
        - _signs_of_two_things(one, other)
    )
    if one.noun == BARE:
        return score - 0.75
    if one.is_count:
        score += 0.35 * one.counts_the_same_as(other) + 0.4 * one.limits_as(other)
        return score + (0.1 if one.is_everyday else 0.45)
    return score


def _of_one_side(one: Gauge, other: Gauge) -> float:
    is_named_there = bool(one.head & other.near)
    is_absent_there = bool(one.head) and one.head.isdisjoint(other.around)
    return (
        0.3 * one.is_limit
        - 0.4 * (not one.sets_a_value)
        + 0.2 * is_named_there
        - 0.25 * is_absent_there
    )


def _signs_of_two_things(one: Gauge, other: Gauge) -> float:
    kinds = one.near & KINDS, other.near & KINDS
    keep_other_company = one.company and other.company and one.company.isdisjoint(other.company)
    labels_differ = one.key - other.around - VAGUE and other.key - one.around - VAGUE
    return (
        0.5 * (all(kinds) and not kinds[0] & kinds[1])
        + 0.8 * bool(keep_other_company)
        + 1.25 * bool(labels_differ)
        + 0.8 * (one.bound is not other.bound)
        + 0.55 * contrasted(one.near, other.near)
        + 0.2 * (one.per != other.per)
    )
