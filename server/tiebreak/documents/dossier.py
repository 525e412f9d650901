"""A dossier: an immutable snapshot of the documents that must agree."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct, field

from tiebreak.documents.document import Document
from tiebreak.documents.index import Index, K, Order, P
from tiebreak.documents.section import Section, Statement
from tiebreak.findings import Location

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# Rival options that the project's settings add: (subject, ((name, alias, ...), ...)).
OwnRivals = tuple[tuple[str, tuple[tuple[str, ...], ...]], ...]


class Memo:
    """Results of pure functions, kept for as long as each new snapshot asks for them again."""

    def __init__(self, previous: "Memo | None" = None) -> None:
        self._previous: dict[Hashable, Any] = previous._current if previous else {}
        self._current: dict[Hashable, Any] = {}

    def __call__(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return self.under((function, arguments), function, *arguments)

    def under(self, key: Hashable, function: Callable[[*Arguments], T], *given: *Arguments) -> T:
        """For a function that reads only a part of what it is given. `key` stands for that part."""
        result = self._current.get(key, self)
        if result is self:
            result = self._previous.get(key, self)
            if result is self:
                result = function(*given)
            self._current[key] = result
        return result  # type: ignore[no-any-return]

    def taken_over(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """For a result that will be changed: the previous snapshot no longer has it."""
        result = self(function, *arguments)
        self._previous.pop((function, arguments), None)
        return result


class Standing(Struct, frozen=True, eq=False):
    """The documents outside a dossier that bind it, and the sections of each that do."""

    documents: Mapping[str, Document] = field(default_factory=dict)
    parts: Mapping[str, tuple[Section, ...]] = field(default_factory=dict)
    # Earlier versions of those that were edited, oldest first.
    baselines: Mapping[str, tuple[Document, ...]] = field(default_factory=dict)


class Dossier(Struct, frozen=True, eq=False, dict=True, weakref=True):
    name: str
    dialect: str
    documents: tuple[Document, ...]  # by path
    # Where verdicts and decisions go. None means the file that was acted on.
    home: str | None = None
    # For a file that several dossiers share, the sections that belong to this one.
    parts: Mapping[str, tuple[Section, ...]] = field(default_factory=dict)
    # Earlier versions of each file, oldest first. Empty unless history was asked for.
    baselines: Mapping[str, tuple[Document, ...]] = field(default_factory=dict)
    vocabulary: OwnRivals = ()
    memo: Memo = field(default_factory=Memo)
    # The text of the files that belong to the documents and are not Markdown, by path.
    companions: Mapping[str, str] = field(default_factory=dict)
    standing: Standing = field(default_factory=Standing)
    # Other files in which one of its findings may have a side. No rule meets them unasked.
    outside: Mapping[str, Document] = field(default_factory=dict)

    @cached_property
    def derived(self) -> dict[object, Any]:
        return {}

    @cached_property
    def by_path(self) -> dict[str, Document]:
        """Every file that a finding may lie in, so more than `documents`."""
        own = {document.path: document for document in self.documents}
        return {**own, **self.standing.documents, **self.outside}

    def lies_outside(self, path: str) -> bool:
        return path in self.outside or path in self.standing.documents

    @cached_property
    def sections(self) -> list[Section]:
        return list(chain.from_iterable(self.parts.get(d.path, d.sections) for d in self.documents))

    @cached_property
    def _order(self) -> Order:
        return Order(self.sections)

    def index(self, keyed: Callable[[Section], Iterable[tuple[K, P]]]) -> Index[K, P]:
        """What `keyed` gives for the dossier's sections, grouped by key."""
        index: Index[K, P] = self.memo.taken_over(Index, keyed)
        index.update(self._order)
        return index

    def collect(self, extract: Callable[[Section], Iterable[T]]) -> tuple[T, ...]:
        """What `extract` gives for each of the dossier's sections, in order."""
        if len(self.documents) == 1:
            return self.collect_in(self.documents[0], extract)
        return tuple(chain.from_iterable([self.collect_in(d, extract) for d in self.documents]))

    def collect_in(self, own: Document, extract: Callable[[Section], Iterable[T]]) -> tuple[T, ...]:
        if own.path in self.parts:
            return tuple([each for section in self.parts[own.path] for each in extract(section)])
        return own.collect(extract)

    def first_line_of(self, section: Section) -> int:
        return self.by_path[section.path].first_line_of[section]

    def locate(self, statement: Statement, start: int = 0, end: int | None = None) -> Location:
        """The place of a range of a statement's text; by default, of all of it."""
        end = len(statement.text.rstrip()) if end is None else end
        document = self.by_path[statement.section.path]
        return document.locate(statement.section, statement.start + start, statement.start + end)
