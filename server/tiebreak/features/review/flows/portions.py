"""Splits what a model cannot read at once, so that related passages stay together."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from tiebreak.features.review.excerpts import Excerpt, as_text
from tiebreak.features.review.flows.ranking import Index
from tiebreak.language.words import words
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
    pieces = list(_pieces(fitting, room // _PIECES_IN_A_PART))
    index = Index(fitting)
    vectors = [_vector(piece, index) for piece in pieces]
    having: dict[str, list[int]] = defaultdict(list)
    for number, vector in enumerate(vectors):
        for word in vector:
            having[word].append(number)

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
            shared: dict[int, float] = defaultdict(float)
            for word, weight in vectors[chosen].items():
                for other in having[word]:
                    shared[other] += weight * vectors[other][word]
            for other, score in shared.items():
                is_same_file = pieces[other][0].path == pieces[chosen][0].path
                likeness[other] = max(likeness[other], score * (_SAME_FILE if is_same_file else 1))
            fits = (number for number in waiting if sizes[number] <= free)
            chosen = max(fits, key=lambda number: (likeness[number], -number), default=None)
        parts.append(sorted(part, key=lambda excerpt: (excerpt.path, excerpt.line)))
    return parts, too_long


def ranges_of(part: Sequence[Excerpt], everything: Sequence[Excerpt]) -> str:
    """As in `plan.md:1-20, 41-60; spec.md:7`."""
    held, by_path = set(part), defaultdict(list)
    for (path, is_held), run in groupby(everything, lambda each: (each.path, each in held)):
        together = list(run)
        first, last = together[0].line, together[-1].end_line
        if is_held:
            by_path[path].append(f"{first}-{last}" if last > first else f"{first}")
    return "; ".join(f"{path}:{', '.join(ranges)}" for path, ranges in by_path.items())


def _pieces(excerpts: Sequence[Excerpt], size: int) -> Iterator[Part]:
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


def _vector(piece: Part, index: Index) -> dict[str, float]:
    text = " ".join(excerpt.text for excerpt in (*piece[0].context[-1:], *piece))
    weights = {word: index.rarity(word) for word in sorted(words(text))}
    length = math.hypot(*weights.values()) or 1
    return {word: weight / length for word, weight in weights.items()}
