"""Finds a report's bibliographies, and keeps each until its file changes."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.bibliography import Bibliography, Work, read_bibtex, read_csl
from tiebreak.text.patterns import regex
from tiebreak.workspace.reading import is_inside

MAX_BYTES = 20_000_000

_NAME = regex(
    r".*\.bib(?:tex)?|.*(?:bib|\bref(?:erence)?s?\b|csl|library|citation|literature|zotero).*\.json",
    re.IGNORECASE,
)
_SHELF = regex(r"bib|ref|cit|lit|source|paper|manuscript|tex|assets", re.IGNORECASE)


def is_bibliography(name: str) -> bool:
    return bool(_NAME.fullmatch(name.replace("_", "-")))


class Bibliographies:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._near: dict[str, list[str]] = {}
        self._read: dict[str, tuple[tuple[int, int], Bibliography]] = {}

    @property
    def paths(self) -> list[str]:
        return list(self._read)

    def forget(self) -> None:
        self._near.clear()

    def of(self, document: Document) -> tuple[Bibliography, ...]:
        """Those that its front matter names, else those in the nearest folder that has any."""
        folder = posixpath.dirname(document.path)
        if named := document.front_matter.get("bibliography"):
            return tuple(self._named(folder, name.text) for name in named.scalars())
        for each in PurePosixPath(document.path).parents:
            found = map(self._file, self._around(each.as_posix()))
            if shelf := tuple(b for b in found if b.works or b.problem):
                return shelf
        return ()

    def work(self, document: Document, key: str) -> tuple[Bibliography, Work] | None:
        holding = (each for each in self.of(document) if key.casefold() in each.works)
        return next(((each, each.works[key.casefold()].readable()) for each in holding), None)

    def _named(self, folder: str, name: str) -> Bibliography:
        if not name.lower().endswith((".bib", ".bibtex", ".json")):
            return Bibliography(name, problem="is not read, as it is not BibTeX or CSL JSON")
        paths = [posixpath.normpath(posixpath.join(start, name)) for start in (folder, "")]
        path = next((each for each in paths if os.path.lexists(self._root / each)), paths[0])
        return self._file(path)

    def _around(self, folder: str) -> list[str]:
        """In a folder, and in those of its own that are named like a place for references."""
        if folder not in self._near:
            self._near[folder] = sorted(self._within(folder, go_down=True))
        return self._near[folder]

    def _within(self, folder: str, *, go_down: bool) -> Iterator[str]:
        with suppress(OSError, ValueError), os.scandir(self._root / folder) as entries:
            for entry in entries:
                path = posixpath.normpath(posixpath.join(folder, entry.name))
                if not entry.is_dir(follow_symlinks=False):
                    if is_bibliography(entry.name):
                        yield path
                elif go_down and _SHELF.match(entry.name):
                    yield from self._within(path, go_down=False)

    def _file(self, path: str) -> Bibliography:
        file = self._root / path
        try:
            status = file.stat()
            stamp = status.st_mtime_ns, status.st_size
            if path not in self._read or self._read[path][0] != stamp:
                self._read[path] = stamp, self._parsed(path, file, status.st_size)
        except (OSError, ValueError) as error:
            return Bibliography(
                path, problem=f"cannot be read: {getattr(error, 'strerror', error)}"
            )
        return self._read[path][1]

    def _parsed(self, path: str, file: Path, size: int) -> Bibliography:
        if not is_inside(self._root, path) or not file.is_file():
            return Bibliography(path, problem="is not read, as it is not a file in this project")
        if size > MAX_BYTES:
            return Bibliography(path, problem=f"is not read, as it is over {MAX_BYTES // 10**6} MB")
        try:
            text = file.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            return Bibliography(path, problem="is not UTF-8. Save it as UTF-8")
        return (read_csl if path.lower().endswith(".json") else read_bibtex)(path, text)
