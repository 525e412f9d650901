"""Pairs the entries of two lists that word the same things differently."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tiebreak.language.words import Words

HALF = 0.5
_ENOUGH_WORDS = 8  # of a long title, whose rest is detail


def shares(wanted: Sequence[Words], offered: Sequence[Words]) -> list[dict[int, float]]:
    """For each that is wanted, how much of it each of the offered has, if any."""
    having = defaultdict(list)
    for index, own in enumerate(offered):
        for word in own:
            having[word].append(index)
    counts = (Counter(index for word in own for index in having[word]) for own in wanted)
    return [
        {index: count / min(len(own), _ENOUGH_WORDS) for index, count in counted.items()}
        for own, counted in zip(wanted, counts, strict=True)
    ]


def paired(fits: Sequence[dict[int, float]]) -> dict[int, int]:
    """From `shares`: those that have half the words in common, the best first and each once."""
    ranked = sorted(
        (-share, abs(one - other), one, other)
        for one, own in enumerate(fits)
        for other, share in own.items()
        if share >= HALF
    )
    pairs: dict[int, int] = {}
    taken = set()
    for *_, one, other in ranked:
        if one not in pairs and other not in taken:
            pairs[one] = other
            taken.add(other)
    return pairs
