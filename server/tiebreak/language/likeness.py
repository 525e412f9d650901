"""Which of today's sentences an earlier one has become."""

from collections.abc import Iterable
from functools import lru_cache

from tiebreak.language.negation import is_negative
from tiebreak.language.tokens import Sort, tokens

_A_REWORDING = 0.6  # the share of their words that two versions of a sentence have in common


def likeness(one: str, other: str) -> float:
    """From 0 to 1, by their words in order."""
    from rapidfuzz.distance import Indel  # slow to load, and most checks have nothing stored

    return Indel.normalized_similarity(_words(one), _words(other))


def successor_among(earlier: str, sentences: Iterable[str]) -> str | None:
    """The one that is most like it, unless that is little like it, or says the opposite."""
    ranked = sorted(((likeness(earlier, each), each) for each in set(sentences)), reverse=True)
    if not ranked or ranked[0][0] < _A_REWORDING or (ranked[1:] and ranked[1][0] == ranked[0][0]):
        return None
    return ranked[0][1] if is_negative(ranked[0][1]) == is_negative(earlier) else None


def words_kept(earlier: str, apart_from: str, sentence: str) -> int:
    """How many of the earlier sentence's other words this one has, in their order."""
    from rapidfuzz.distance import LCSseq

    others = [word for word in _words(earlier) if word not in _words(apart_from)]
    return LCSseq.similarity(others, _words(sentence))


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(token.lower for token in tokens(text) if token.sort is not Sort.MARK)
