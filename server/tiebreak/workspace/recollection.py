"""What was worked out from the files outside a dossier, kept so that a keystroke need not."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Recollection:
    """A result lasts until one of the documents that it read changes, or until `forget`."""

    def __init__(self, content: Callable[[str], object]) -> None:
        self._content = content
        self._results: dict[Hashable, tuple[Any, dict[str, object]]] = {}
        self._being_read: list[dict[str, object]] = []

    def of(self, key: Hashable, derive: Callable[[], T], *, is_trusted: bool) -> T:
        """Unless the disk is trusted, it is asked whether those documents are as they were."""
        known = self._results.get(key)
        if known and not is_trusted and any(self._content(p) != x for p, x in known[1].items()):
            known = None
        if known is None:
            self._being_read.append({})
            try:
                known = self._results[key] = derive(), self._being_read[-1]
            finally:
                self._being_read.pop()
        if self._being_read:
            self._being_read[-1] |= known[1]
        return known[0]

    def note_read(self, path: str, content: object) -> None:
        if self._being_read:
            self._being_read[-1][path] = content

    def note_edit(self, path: str) -> None:
        for key in [key for key, (_, read) in self._results.items() if path in read]:
            del self._results[key]

    def forget(self) -> None:
        self._results.clear()
