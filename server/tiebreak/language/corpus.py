"""The dossier as it stood before an edit. Typing does not change it, so answers can be cached."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar, TypeVarTuple, cast

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.section import Section, Statement
from tiebreak.language.setting import all_words
from tiebreak.language.words import Words

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_FOLLOWED = 150  # a word that more statements have leads to none of them in particular
_PRIOR = 100  # statements assumed besides those seen: in a short plan, no word is yet common


class Corpus:
    def __init__(self, documents: tuple[Document, ...]) -> None:
        self.documents = documents
        self._indexes = [_index(document) for document in documents]
        self._size = _PRIOR + sum(len(s.statements) for d in documents for s in d.sections)
        self._rarity: dict[str, float] = {}
        self._answers: dict[Hashable, tuple[Hashable, Any]] = {}

    def __call__(self, ask: Callable[["Corpus", *Arguments], T], *arguments: *Arguments) -> T:
        """Cached for good, so only for questions about this corpus, and not about what is typed."""
        return self.latest((ask, arguments), None, lambda: ask(self, *arguments))

    def latest(self, slot: Hashable, key: Hashable, compute: Callable[[], T]) -> T:
        """A slot keeps one answer, so that typing cannot fill the memory."""
        known = self._answers.get(slot)
        if known is None or known[0] != key:
            known = self._answers[slot] = key, compute()
        return cast(T, known[1])

    def statements(self) -> Iterator[Statement]:
        return (each for d in self.documents for s in d.sections for each in s.statements)

    def has(self, statement: Statement) -> bool:
        """True for the same text, in whichever version."""
        return statement.text in self(_texts)

    def rarity(self, word: str) -> float:
        """1 for a word that at most one statement has, falling to 0 for one that all have."""
        if word not in self._rarity:
            if not (count := self._count(word)):
                return 1
            self._rarity[word] = 1 - math.log(count, self._size)
        return self._rarity[word]

    def weight(self, some: Iterable[str]) -> float:
        return math.fsum(map(self.rarity, some))

    def nearest(self, some: Words, limit: int) -> list[Statement]:
        """The statements whose words in common with these weigh most."""
        shared: dict[Statement, float] = defaultdict(float)
        for word in sorted(some):
            if self._count(word) <= MAX_FOLLOWED:
                rarity = self.rarity(word)
                for statement in self._holding(word):
                    shared[statement] += rarity
        return heapq.nlargest(limit, shared, key=shared.__getitem__)

    def containing(self, text: str) -> Iterator[Statement]:
        """In any case."""
        text = text.lower()
        sections = (s for d in self.documents for s in d.sections if text in _lowered(s))
        return (each for s in sections for each in s.statements if text in each.text.lower())

    def _count(self, word: str) -> int:
        return sum(len(index.get(word, ())) for index in self._indexes)

    def _holding(self, word: str) -> Iterator[Statement]:
        return chain.from_iterable(index.get(word, ()) for index in self._indexes)


@derived
def _lowered(section: Section) -> str:
    return "\n".join(each.text for each in section.statements).lower()


def _texts(corpus: Corpus) -> frozenset[str]:
    return frozenset(statement.text for statement in corpus.statements())


@derived
def _index(document: Document) -> dict[str, list[Statement]]:
    index = defaultdict(list)
    for section in document.sections:
        for statement in section.statements:
            for word in all_words(statement):
                index[word].append(statement)
    return index
