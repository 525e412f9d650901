"""The versions of a document in which its author signed things off, while the editor is open."""

from collections.abc import Hashable, Mapping

from tiebreak.documents.document import Document

_MAX_UNDONE = 500  # texts to which an undo may return

# Each subject's mark, and the version that made it. None for a mark that was there from the start.
Table = Mapping[Hashable, tuple[Hashable, Document | None]]


class Marks:
    def __init__(self) -> None:
        self._tables: dict[str, dict[int, Table]] = {}  # by path and text, the latest last

    def made_in(self, document: Document, marks: Mapping[Hashable, Hashable]) -> Table:
        """A subject that is left out keeps its mark, as it may be half typed."""
        tables = self._tables.setdefault(document.path, {})
        text = hash(document.source.raw)
        table = tables.pop(text, None)
        if table is None:
            table, version = (tables[next(reversed(tables))], document) if tables else ({}, None)
            new = {s: (m, version) for s, m in marks.items() if s not in table or table[s][0] != m}
            table = {**table, **new} if new else table
        tables[text] = table
        if len(tables) > _MAX_UNDONE:
            del tables[next(iter(tables))]
        return table

    def forget(self) -> None:
        self._tables.clear()
