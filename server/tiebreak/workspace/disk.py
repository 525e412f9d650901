"""Questions to the disk, whose answers are kept so that a keystroke need not ask again."""

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from tiebreak.engine.reader import Names, SavedFile
from tiebreak.findings import Finding
from tiebreak.workspace.file_text import is_inside, read_text

T = TypeVar("T")
Stamp = tuple[int, ...]  # a cheap sign of whether a file has changed


class Disk:
    """Asks anew each time, since another process may have written, except in `as_last_read`."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._is_trusted = False
        self._answers: dict[tuple[Hashable, str], Any] = {}
        self._slow: dict[tuple[Hashable, str], tuple[Stamp, Any]] = {}

    @contextmanager
    def as_last_read(self) -> Iterator[None]:
        """Whoever uses this must watch `paths`, and call `forget` when one changes."""
        before, self._is_trusted = self._is_trusted, True
        try:
            yield
        finally:
            self._is_trusted = before

    @property
    def is_trusted(self) -> bool:
        return self._is_trusted

    @property
    def paths(self) -> set[str]:
        return {path for _, path in self._answers}

    def forget(self) -> None:
        self._answers.clear()

    def ask(self, question: Callable[[Path], T], path: str) -> T:
        return self._answer(question, path, lambda: question(self._root / path))

    def read(self, path: str, parse: Callable[[SavedFile], T], *, is_slow: bool = False) -> T:
        file = _File(self._root, path)
        if not is_slow:
            return self._answer(parse, path, lambda: parse(file))
        stamp, known = self.ask(stamp_of, path), self._slow.get((parse, path))
        if known is None or known[0] != stamp:
            known = self._slow[parse, path] = stamp, parse(file)
        return known[1]

    def _answer(self, question: Hashable, path: str, find_out: Callable[[], T]) -> T:
        if not self._is_trusted or (question, path) not in self._answers:
            self._answers[question, path] = find_out()
        return self._answers[question, path]  # type: ignore[no-any-return]


def stamp_of(file: Path) -> Stamp:
    try:
        status = file.stat()
    except (OSError, ValueError) as error:
        return (getattr(error, "errno", None) or 0,)
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def is_gone(file: Path) -> bool:
    """A broken link is still there."""
    try:
        file.lstat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError)
    return False


def names_in(folder: Path) -> Names:
    names = Names([], [])
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in entries:
            own = names.folders if entry.is_dir(follow_symlinks=False) else names.files
            own.append(entry.name)
    return names


class _File(Struct, frozen=True):
    root: Path
    path: str

    def exists(self) -> bool:
        return os.path.lexists(self.root / self.path)

    def is_regular(self) -> bool:
        return (self.root / self.path).is_file()

    def is_in_project(self) -> bool:
        return is_inside(self.root, self.path)

    def text(self) -> str | Finding:
        return read_text(self.root / self.path, self.path)

    def size(self) -> int:
        return (self.root / self.path).stat().st_size

    def content(self) -> bytes:
        return (self.root / self.path).read_bytes()
