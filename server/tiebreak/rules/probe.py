"""Looks for a few phrases in many statements, and looks again only where either has changed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Generic, Protocol, TypeVar

from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Placed, Section
from tiebreak.language.words import Words

MAX_SPREAD = 50  # a word in more phrases than this points to none of them


class Worded(Placed, Protocol):
    @property
    def words(self) -> Words: ...


T = TypeVar("T", bound=Worded)


def search(
    dossier: Dossier,
    phrases: Iterable[Words],
    extract: Callable[[Section], Sequence[T]],
    share: float = 1,
) -> Mapping[Words, tuple[T, ...]]:
    """For each phrase that is found, what `extract` gives that has this share of its words."""
    if not (wanted := frozenset(phrases)):
        return {}
    probe: _Probe[T] = dossier.memo(_Probe, wanted, extract, share)
    return dossier.index(probe.matches).groups


class _Probe(Generic[T]):
    def __init__(
        self, phrases: frozenset[Words], extract: Callable[[Section], Sequence[T]], share: float
    ) -> None:
        self.extract, self.share = extract, share
        self.by_word: dict[str, list[Words]] = defaultdict(list)
        spread = Counter(chain.from_iterable(phrases))
        for phrase in phrases:
            # A match lacks at most this many words, so it must have one of these.
            spare = int(len(phrase) * (1 - share))
            for word in sorted(phrase, key=lambda w: (spread[w], -len(w), w))[: spare + 1]:
                if spread[word] <= MAX_SPREAD:
                    self.by_word[word].append(phrase)
        self.keys = frozenset(self.by_word)

    def matches(self, section: Section) -> list[tuple[Words, T]]:
        return [
            (phrase, candidate)
            for candidate in self.extract(section)
            if (shared := candidate.words & self.keys)
            for phrase in {each for word in shared for each in self.by_word[word]}
            if len(phrase & candidate.words) >= self.share * len(phrase)
        ]
