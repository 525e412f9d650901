"""An amount or an option gave way to another, and other statements about it keep the old one."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Statement
from tiebreak.features.stale.leftover import HOLDING_ROLES, Evidence, Leftover, subject_of
from tiebreak.features.stale.reversal import PROGRESS
from tiebreak.features.stale.revision import Revision
from tiebreak.features.stale.subject import (
    CLOSELY_RELATED,
    RELATED,
    Subject,
    changes_the_subject,
    words_beside,
)
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.numbers import DIMENSIONS, UNITS, Unit
from tiebreak.language.quantities import (
    BARE,
    Bound,
    Quantity,
    family_of,
    quantities_in,
    same_amount,
)
from tiebreak.language.setting import all_words, role_at
from tiebreak.language.vocabulary import Option, Vocabulary
from tiebreak.language.words import MEASURES, Words, stems, words

MAX_COMPARED = 200
MAX_VALUES = 30  # in one statement
SERIES = 3

_LOW = attrgetter("low")
_TICKS = UNITS["s"], UNITS["ms"]
_TIMED = stems("timeout expiry interval delay duration period age lifetime wait window debounce")

Value = TypeVar("Value", bound=Claim)
Comparison = Callable[[Value, Value], bool]


class Mention(Claim):
    option: Option


def stale_amounts(revision: Revision, corpus: Corpus, origin: Corpus) -> Iterator[Leftover]:
    for was, now in _exchanged(
        revision, corpus, quantities_in, _has_same_figure, _are_rival_amounts
    ):
        if was.low == 0 and was.bound is not Bound.EXACT:
            continue  # `more than 0` only says `some`
        is_bare = was.dimension == BARE
        if is_bare and now and (tick := _tick_of(was, corpus)):
            was, now = _in_unit(was, tick), _in_unit(now, tick)
        edited = now or _words_in_place_of(was, revision)
        if edited is None:
            continue
        subject = Subject(revision, was, corpus)
        olds, news = _amounts_like(was, corpus), _amounts_like(now, corpus) if now else []
        if not _is_in_a_series(was):
            olds = [old for old in olds if not _is_in_a_series(old)]
        at_least = CLOSELY_RELATED if was.dimension == BARE else RELATED
        if holders := holders_among(subject, olds, news, origin, at_least):
            # An amount of something else, or no amount, cannot be written in place of the old.
            fits = now is not None and _are_alike(was, now)
            is_sure = fits and not is_bare and holders[0][1] >= CLOSELY_RELATED
            evidence = Evidence.AMOUNT if fits else Evidence.WORDING
            yield leftover_of(evidence, subject, edited, holders, is_sure=is_sure)


def stale_options(
    revision: Revision, corpus: Corpus, origin: Corpus, known: Vocabulary
) -> Iterator[Leftover]:
    def is_same(one: Mention, other: Mention) -> bool:
        return one.option is other.option

    def are_rivals(one: Mention, other: Mention) -> bool:
        return any(job in other.option.jobs for job in one.option.jobs)

    mentions = partial(_mentions, known=known)
    for was, now in _exchanged(revision, corpus, mentions, is_same, are_rivals):
        if now is None:
            continue
        # A project that has room for one such option means the same thing wherever it names it.
        is_single = all(job.single for job in was.option.jobs)
        subject, named = Subject(revision, was, corpus), corpus(_by_option, known)
        olds, news = (named.get(each.option, []) for each in (was, now))
        if holders := holders_among(subject, olds, news, origin, 0 if is_single else RELATED):
            yield leftover_of(Evidence.OPTION, subject, now, holders, is_sure=is_single)


def _mentions(statement: Statement, known: Vocabulary) -> list[Mention]:
    return [Mention(statement, *found) for found in known.find(statement.text)]


def _by_option(corpus: Corpus, known: Vocabulary) -> dict[Option, list[Mention]]:
    found = defaultdict(list)
    for statement in corpus.statements():
        for mention in _mentions(statement, known):
            found[mention.option].append(mention)
    return found


def _by_size(corpus: Corpus) -> list[Quantity]:
    return sorted((q for s in corpus.statements() for q in quantities_in(s)), key=_LOW)


def _amounts_like(amount: Quantity, corpus: Corpus) -> list[Quantity]:
    ordered, found = corpus(_by_size), dict[Quantity, None]()
    figure = amount.low / amount.unit.size
    exact = ((each, each) for each in (amount.low, figure, amount.low * 1000))
    for least, most in (*exact, (amount.low * 0.95, amount.low * 1.05)):
        start, end = bisect_left(ordered, least, key=_LOW), bisect_right(ordered, most, key=_LOW)
        found.update(dict.fromkeys(ordered[start : min(end, start + MAX_COMPARED)]))
    read = (_as_duration(other, amount) or other for other in found)
    return [other for other in read if is_same_amount(other, amount)]


def _as_duration(setting: Quantity, like: Quantity) -> Quantity | None:
    """`EXPIRY=3600` is an hour. Code counts seconds or milliseconds, and seldom says which."""
    if like.dimension != "time" or setting.dimension != BARE or not words(setting.name) & _TIMED:
        return None
    unit = next((u for u in _TICKS if math.isclose(setting.low * u.size, like.low)), None)
    return unit and replace(setting, low=like.low, high=like.low, unit=unit)


def _tick_of(setting: Quantity, corpus: Corpus) -> Unit | None:
    """The unit in which a line with a word of the setting's name states the same duration."""
    name = words(setting.name)
    for tick in _TICKS if name & _TIMED else ():
        for other in _amounts_like(_in_unit(setting, tick), corpus):
            if not other.name and (name - MEASURES - _TIMED) & all_words(other.statement):
                return tick
    return None


def _in_unit(bare: Quantity, unit: Unit) -> Quantity:
    return replace(bare, low=bare.low * unit.size, high=bare.high * unit.size, unit=unit)


def _exchanged(
    revision: Revision,
    corpus: Corpus,
    values_in: Callable[[Statement], Sequence[Value]],
    is_same: Comparison[Value],
    are_rivals: Comparison[Value],
) -> Iterator[tuple[Value, Value | None]]:
    """Each value that left the statement, with the one that took its place."""
    old = values_in(revision.old)[:MAX_VALUES]
    if not any(map(revision.touches, old)):
        return
    new = values_in(revision.new)[:MAX_VALUES]
    come = [now for now in new if not any(is_same(now, was) for was in old)]
    for was in filter(revision.touches, old):
        if sum(is_same(was, now) for now in new) >= sum(is_same(was, each) for each in old):
            continue
        if now := next((now for now in come if are_rivals(was, now)), None):
            come.remove(now)
        if not changes_the_subject(revision, words(was.written), corpus):
            yield was, now


def _words_in_place_of(was: Quantity, revision: Revision) -> Claim | None:
    """`Unlimited` or `a fortnight`, where the amount and little else gave way to it."""
    (old, new), *others = revision.hunks
    figure = Claim(was.statement, *was.digits).written
    is_whole = old.start <= was.start and was.end <= old.end and figure not in new.written
    says_more = was.dimension != BARE and revision.removed <= words(was.written) | MEASURES
    is_exchange = not others and revision.hunks[0].is_exchange
    is_status = not PROGRESS.isdisjoint(revision.added)
    return new if is_whole and says_more and is_exchange and not is_status else None


def holders_among(
    subject: Subject, olds: Sequence[Claim], news: Sequence[Claim], origin: Corpus, at_least: float
) -> list[tuple[Claim, float]]:
    """The old values that are about the subject, and how closely. The closest come first."""
    olds, news = (
        [
            *islice(
                (v for v in values if role_at(v.statement, v.start) in HOLDING_ROLES), MAX_COMPARED
            )
        ]
        for values in (olds, news)
    )
    # A statement with both values tells of the change, or of two things.
    both = {old.statement for old in olds} & {new.statement for new in news}
    closeness = {
        value: close
        for value in (*olds, *(new for new in news if origin.has(new.statement)))
        if value.statement not in both and (close := subject.closeness(value)) is not None
    }
    ranked = sorted((v for v in closeness if closeness[v] >= at_least), key=lambda v: -closeness[v])
    if not ranked or ranked[0] in news:
        return []  # the edit is a correction, towards what the dossier already said
    held = set(olds)
    near = [value for value in ranked if value in held]
    far = [value for value, close in closeness.items() if value in held and close < at_least]
    return [(value, closeness[value]) for value in (*near, *subject.restated_by(near, far))]


def leftover_of(
    evidence: Evidence,
    subject: Subject,
    now: Claim,
    holders: Sequence[tuple[Claim, float]],
    *,
    is_sure: bool,
) -> Leftover:
    claims = tuple(claim for claim, _ in holders)
    name = subject_of(now, subject.own & all_words(claims[0].statement), subject.corpus)
    is_sure = is_sure and len(subject.revision.hunks) == 1 and claims[0].statement.role in BINDING
    return Leftover(evidence, name, now, claims, is_sure)


def _has_same_figure(one: Quantity, other: Quantity) -> bool:
    """True also where only the thing counted differs, or a unit is half typed."""
    if one.dimension in DIMENSIONS and other.dimension in DIMENSIONS:
        return one.dimension == other.dimension and same_amount(one, other)
    figures = ((each.low / each.unit.size, each.high / each.unit.size) for each in (one, other))
    return all(map(math.isclose, *figures))


def is_same_amount(one: Quantity, other: Quantity) -> bool:
    """`3 failed attempts` is also `3 failures`, and `MAX_FAILURES = 3`."""
    if one.dimension == other.dimension:
        return same_amount(one, other)
    is_counted = DIMENSIONS.isdisjoint((one.dimension, other.dimension))
    return is_counted and _has_same_figure(one, other) and bool(_counted(one) & _counted(other))


def _counted(amount: Quantity) -> Words:
    if amount.dimension != BARE:
        return words(amount.written)
    is_assigned = amount.name or amount.statement.text.endswith("=", 0, amount.start)
    return all_words(amount.statement) if is_assigned else words_beside(amount)


def _is_in_a_series(amount: Quantity) -> bool:
    """In `5 minutes, 1 hour or 1 day`, an amount is one of a scale, and no decision."""
    alike = {q.low for q in quantities_in(amount.statement) if q.dimension == amount.dimension}
    return len(alike) >= SERIES


def _are_rival_amounts(was: Quantity, now: Quantity) -> bool:
    return was.dimension == now.dimension or BARE not in (was.dimension, now.dimension)


def _are_alike(was: Quantity, now: Quantity) -> bool:
    """`3 retries` may become `5 attempts`. `64 characters` and `128-bit` share no figure."""
    is_plain = len(words(was.written)) <= 1 and family_of(was) == family_of(now) == BARE
    return was.dimension == now.dimension or is_plain
