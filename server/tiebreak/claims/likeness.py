"""How much the words around two values say that they are values of one thing.

This works on words alone, so that its results outlive the statements that they came from. A score
is roughly the log of the odds. The weights are rounded from a logistic regression on public plans,
which learnt to tell pairs that have the same value from pairs that do not.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from tiebreak.formats.section import Statement
from tiebreak.language.words import COMMON, MEASURES, Words, stems

UNLIKE = -2.0  # no lower score is told apart from this one
MAX_POSTINGS = 50  # a word beside more values than this says nothing of any of them
VAGUE = COMMON | MEASURES | stems("ts js py md api src lib")


class Context(Struct, frozen=True, eq=False):
    """The words around a value."""

    near: Words  # the few on each side, and the label
    said: Words  # the whole statement
    around: Words  # and its heading and lead-in


C = TypeVar("C", bound=Context)


class Match(NamedTuple):
    likeness: float
    place: int


def weight(words: Words) -> float:
    return len(words) - 0.7 * len(words & VAGUE)


def cosine(one: Words, other: Words) -> float:
    return weight(one & other) / math.sqrt((weight(one) + 0.5) * (weight(other) + 0.5))


def echo(one: Context, other: Context) -> Words:
    """Words near one value that stand further off from the other."""
    return ((one.near & other.around) | (other.near & one.around)) - (one.near & other.near)


def kinship(statements: Sequence[Statement]) -> tuple[int, ...]:
    """A number for each statement, shared by those in one list, table or paragraph."""
    first: dict[int, int] = {}
    homes = (id(statement.listing or statement.block) for statement in statements)
    return tuple(first.setdefault(home, place) for place, home in enumerate(homes))


def matches(
    contexts: Sequence[C],
    kin: Sequence[int],
    likeness: Callable[[C, C], float],
    wanted: Sequence[int],
) -> Iterator[list[Match]]:
    """For each wanted place, the others like it, best first. Its own kin speak of other things."""
    postings: dict[str, list[int]] = defaultdict(list)
    for place, context in enumerate(contexts):
        for word in context.near - COMMON:
            postings[word].append(place)
    telling = {word: places for word, places in postings.items() if len(places) <= MAX_POSTINGS}
    for place in wanted:
        own = contexts[place]
        others = {other for word in own.around & telling.keys() for other in telling[word]}
        scored = [(likeness(own, contexts[o]), o) for o in others if kin[o] != kin[place]]
        kept = sorted((-score, other) for score, other in scored if score > UNLIKE)
        yield [Match(-score, other) for score, other in kept]


def lead_of(best: Match, ranked: Sequence[Match], agrees: Callable[[int], bool]) -> float:
    """How far one value stands out among the matches: repeated, and with no third value near."""
    rest = [match for match in ranked if match is not best]
    repeated = next((match.likeness for match in rest if agrees(match.place)), UNLIKE)
    third = next((match.likeness for match in rest if not agrees(match.place)), UNLIKE)
    capped = min(best.likeness, 1.5)
    return capped + 0.35 * (min(repeated, capped) - UNLIKE) - 0.4 * (third - UNLIKE)
