"""Which task or listed step a name stands for."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Section
from tiebreak.documents.task_ids import Key
from tiebreak.features.tasks.parser.entries import Definition, entries_in
from tiebreak.features.tasks.parser.graph import Graph, Node
from tiebreak.features.tasks.rules.steps.names import Name
from tiebreak.features.tasks.rules.steps.titles import title_of
from tiebreak.language.words import Words

T = TypeVar("T")


class Titles(Generic[T]):
    """Things by their titles. A name stands for one only if it fits no other."""

    def __init__(self, titled: Iterable[tuple[Name, T]]) -> None:
        self._by_word: dict[Hashable, list[tuple[Name, T]]] = {}
        self._found: dict[Hashable, T | None] = {}
        for title, thing in titled:
            for word in (*title.words, *filter(None, [title.id])):
                self._by_word.setdefault(word, []).append((title, thing))

    def find(self, name: Name) -> T | None:
        if not (name.id or self._by_word.keys() >= name.nouns):
            return None
        if (key := (name.nouns, name.verb, name.id)) not in self._found:
            self._found[key] = self._only_one_for(name)
        return self._found[key]

    def _only_one_for(self, name: Name) -> T | None:
        words: Iterable[Hashable] = [name.id] if name.id else name.nouns
        near = min((self._by_word.get(word, []) for word in words), key=len)
        fitting = [each for each in near if name.is_short_for(each[0])]
        fitting = [each for each in fitting if each[0].words == name.words] or fitting
        return fitting[0][1] if len(fitting) == 1 else None


@derived
def _titles(section: Section) -> dict[Definition, Name | None]:
    return {entry: title_of(entry.statement) for entry in entries_in(section) if entry.statement}


@derived
def words_of_titles(section: Section) -> frozenset[Words]:
    return frozenset(title.words for title in _titles(section).values() if title)


class Identities:
    def __init__(self, graphs: Sequence[Graph], owners: Iterable[Name]) -> None:
        self.graph_of = {node: graph for graph in graphs for node in graph.nodes}
        self._defining: dict[Key, list[Node]] = {}
        for node in self.graph_of:
            self._defining.setdefault(node.entry.key, []).append(node)
        titled = ((_titles(n.entry.at.section).get(n.entry), n) for n in self.graph_of if n.bit)
        self._tasks = Titles((title, node) for title, node in titled if title)
        distinct = {(name.id or name.words): name for name in owners}
        self._owners = Titles((name, key) for key, name in distinct.items())

    def of(self, name: Name) -> Hashable:
        """A task's node, an id or a name's words. None for an id that several tasks have."""
        if name.id is None:
            return self._tasks.find(name) or self._owners.find(name) or name.words
        nodes = self._defining.get(name.id, [])
        own = [node for node in nodes if node.entry.at.section.path == name.at.section.path]
        known = [node for node in own or nodes if node.bit]
        return known[0] if len(known) == 1 else None if nodes else name.id
