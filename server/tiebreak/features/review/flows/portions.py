"""Splits what a model cannot read at once, so that related passages stay together."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from tiebreak.features.review.excerpts import Excerpt, as_text
from tiebreak.features.review.flows.ranking import Index
from tiebreak.features.review.terms import terms_of
from tiebreak.models.backends import estimate_tokens

_PIECES_IN_A_PART = 8
_SAME_FILE = 0.7  # two files on one subject are likelier to disagree than one with itself

Part = list[Excerpt]


def tokens_of(excerpts: Sequence[Excerpt]) -> int:
    return estimate_tokens(as_text(excerpts))


def split(excerpts: Sequence[Excerpt], room: int) -> tuple[list[Part], list[Excerpt]]:
    """Parts of at most `room` tokens, and the excerpts that are too long for any."""
    if tokens_of(excerpts) <= room:
        return [list(excerpts)] if excerpts else [], []
    too_long = [excerpt for excerpt in excerpts if tokens_of([excerpt]) > room]
    left_out = set(too_long)
    fitting = [excerpt for excerpt in excerpts if excerpt not in left_out]
    pieces = list(pieces_of(fitting, room // _PIECES_IN_A_PART))
    likeness_of = _comparing_with(pieces, Index(fitting))
    sizes = [tokens_of(piece) + 1 for piece in pieces]
    waiting, parts = set(range(len(pieces))), []
    while waiting:
        part, free = [], room
        likeness: dict[int, float] = defaultdict(float)  # to the nearest piece in the part
        chosen: int | None = min(waiting)
        while chosen is not None:
            waiting.remove(chosen)
            part += pieces[chosen]
            free -= sizes[chosen]
            for other, score in likeness_of(pieces[chosen]).items():
                is_same_file = pieces[other][0].path == pieces[chosen][0].path
                likeness[other] = max(likeness[other], score * (_SAME_FILE if is_same_file else 1))
            fits = (number for number in waiting if sizes[number] <= free)
            chosen = max(fits, key=lambda number: (likeness[number], -number), default=None)
        parts.append(sorted(part, key=lambda excerpt: (excerpt.path, excerpt.line)))
    return parts, too_long


def likeness_to(own: Sequence[Excerpt], pieces: Sequence[Part], size: int) -> list[float]:
    """From 0 to 1, of each piece to the nearest one of that size in `own`."""
    if not pieces:
        return []
    index = Index([*own, *(excerpt for piece in pieces for excerpt in piece)])
    likeness_of = _comparing_with([*pieces_of(own, size)], index)
    return [max(likeness_of(piece).values(), default=0) for piece in pieces]


def ranges_of(part: Sequence[Excerpt], everything: Sequence[Excerpt]) -> str:
    """As in `plan.md:1-20, 41-60; spec.md:7`."""
    held, by_path = set(part), defaultdict(list)
    for (path, is_held), run in groupby(everything, lambda each: (each.path, each in held)):
        together = list(run)
        first, last = together[0].line, together[-1].end_line
        if is_held:
            by_path[path].append(f"{first}-{last}" if last > first else f"{first}")
    return "; ".join(f"{path}:{', '.join(ranges)}" for path, ranges in by_path.items())


def pieces_of(excerpts: Sequence[Excerpt], size: int) -> Iterator[Part]:
    """Sections, with the long ones cut between two excerpts."""
    for _, own in groupby(excerpts, lambda excerpt: excerpt.section):
        piece: Part = []
        used = 0
        for excerpt in own:
            cost = estimate_tokens(excerpt.text) + 1
            if piece and used + cost > size:
                yield piece
                piece, used = [], 0
            piece.append(excerpt)
            used += cost
        yield piece


def _comparing_with(pieces: Sequence[Part], index: Index) -> Callable[[Part], dict[int, float]]:
    """Gives a piece's likeness to each of these that shares a word with it, by their numbers."""
    having: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for number, piece in enumerate(pieces):
        for word, weight in _vector(piece, index).items():
            having[word].append((number, weight))

    def likeness_of(piece: Part) -> dict[int, float]:
        shared: dict[int, float] = defaultdict(float)
        for word, weight in _vector(piece, index).items():
            for number, other in having.get(word, ()):
                shared[number] += weight * other
        return shared

    return likeness_of


def _vector(piece: Part, index: Index) -> dict[str, float]:
    terms = {t for each in (*piece[0].context[-1:], *piece) for t in terms_of(each.wording)}
    weights = {word: index.rarity(word) for word in sorted(terms)}
    length = math.hypot(*weights.values()) or 1
    return {word: weight / length for word, weight in weights.items()}
