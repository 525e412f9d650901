"""The values that an edit replaced, each with the one that took its place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiebreak.features.stale.revision import Hunk, Revision
from tiebreak.language.claim import Claim
from tiebreak.language.quantities import BARE, Bound, Quantity, family_of
from tiebreak.language.spellings import Name, is_one_name
from tiebreak.language.values import (
    Literal,
    Pick,
    Release,
    chains_in,
    ends_of,
    is_same_value,
    values_in,
)
from tiebreak.language.vocabulary import Vocabulary
from tiebreak.language.words import stems, words

_MAX_VALUES = 60  # in one statement
_SAYS_WHEN = stems("milestone release ship defer")  # such a version is a date, and no choice
_KINDS = (Release, Quantity, Literal, Pick, Name)  # where two overlap, the first says more


class Exchange(NamedTuple):
    was: Claim
    now: Claim


def exchanges_in(revision: Revision, vocabulary: Vocabulary) -> list[Exchange]:
    if not any(old.written for old, _ in revision.hunks):
        return []  # nothing gave way, as at most keystrokes
    olds, news = (values_in(s, vocabulary)[:_MAX_VALUES] for s in (revision.old, revision.new))
    for was, now in zip(chains_in(revision.old), chains_in(revision.new), strict=False):
        if was.order != now.order and sorted(was.order) == sorted(now.order):
            return [Exchange(was, now)]
    found: list[Exchange] = []
    for kind in _KINDS:
        if kind is Name and revision.is_unfinished:
            break
        gone, come = ([each for each in side if isinstance(each, kind)] for side in (olds, news))
        for hunk in revision.hunks:
            for each in _paired(hunk, gone, come):
                if not any(_covers(other.was, each.was) for other in found):
                    found.append(each)
    return found


def _covers(known: Claim, other: Claim) -> bool:
    """`sony/gobreaker` is a name, though the `gobreaker` in it is an option."""
    is_in_a_name = isinstance(known, Pick) and len(other.written) > len(known.written)
    return known.overlaps(other) and not (is_in_a_name and " " not in other.written)


def _paired(hunk: Hunk, gone: Sequence[Claim], come: Sequence[Claim]) -> Iterator[Exchange]:
    olds = [
        each
        for each in gone
        if _touches(each, hunk.old) and _count(each, come) < _count(each, gone)
    ]
    news = [
        each
        for each in come
        if _touches(each, hunk.new) and _count(each, gone) < _count(each, come)
    ]
    for is_long in (False, True):  # a command of several words has names in it
        were, are = (
            [
                each
                for each in side
                if (isinstance(each, Name) and not is_one_name(each.written)) == is_long
            ]
            for side in (olds, news)
        )
        both_lead = (
            were and are and were[0].start <= hunk.old.start and are[0].start <= hunk.new.start
        )
        for was, now in zip(were, are, strict=False) if len(were) == len(are) or both_lead else ():
            if _can_succeed(was, now):
                yield Exchange(was, now)


def _touches(value: Claim, changed: Claim) -> bool:
    return value.overlaps(changed) or value.start < changed.start < value.end


def _count(value: Claim, among: Sequence[Claim]) -> int:
    return sum(is_same_value(value, each) for each in among)


def _can_succeed(was: Claim, now: Claim) -> bool:
    if isinstance(was, Quantity) and isinstance(now, Quantity):
        is_some = was.high == 0 and was.bound is not Bound.EXACT  # `more than 0`
        nouns = {was.dimension, now.dimension} - {BARE}
        return (
            family_of(was) == family_of(now)
            and not is_some
            and (len(nouns) < 2 or "/" in was.dimension)
        )
    if isinstance(was, Pick) and isinstance(now, Pick):
        return any(job in now.option.jobs for job in was.option.jobs)
    if isinstance(was, Release) and isinstance(now, Release):
        return was.product == now.product and bool(
            was.product or _SAYS_WHEN.isdisjoint(words(was.before))
        )
    old, new = was.written, now.written
    # A name that is being deleted, or a path that only lost or gained its folders.
    is_cut_short = old.startswith(new) or old.endswith(new) or new.endswith(f"/{old}")
    is_a_part = new.startswith((f"{old.rstrip('/')}/", f"{old}.", f"{old} "))
    return not (is_cut_short or is_a_part)


def parts_of(exchange: Exchange) -> list[Exchange]:
    """A range's ends are also stated alone. If only one of them moved, that is the exchange."""
    was, now = exchange
    if not (isinstance(was, Quantity) and isinstance(now, Quantity)):
        return [exchange]
    ends = zip(ends_of(was), ends_of(now), strict=False)
    moved = [Exchange(old, new) for old, new in ends if old.low != new.low]
    return moved if len(moved) == 1 else [exchange, *moved]
