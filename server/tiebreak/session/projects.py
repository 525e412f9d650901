"""Gives each open document to the project that it lies in."""

import asyncio
import posixpath
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from tiebreak.documents.kinds import is_markdown
from tiebreak.session.activity import Activity
from tiebreak.session.buffers import Buffer, TextChange
from tiebreak.session.changes import Changes
from tiebreak.session.project import NOWHERE, Project
from tiebreak.workspace.root import find_root


class Projects:
    """A project lives for as long as one of its documents is open."""

    def __init__(
        self, file_of: Callable[[str], Path | None], complain: Callable[[str], None]
    ) -> None:
        self._file_of = file_of  # of a URI
        self.encoding = "utf-16"
        self._complain = complain
        self.folders: list[Path] = []  # innermost first
        self.changes = Changes()
        self.activity = Activity()
        self.disk_changes = 0
        self.edited_at = 0.0  # by `time.monotonic`
        self._projects: dict[Path | str, Project] = {}  # by root, or by a fileless buffer's URI
        self._open: dict[str, tuple[Project, str]] = {}
        # A project has one text for a file, which the client may have open under two URIs.
        self._buffers: dict[str, Buffer] = {}
        self._must_rescan = False

    def __iter__(self) -> Iterator[Project]:
        return iter(self._projects.values())

    def set_folders(self, uris: Iterable[str]) -> None:
        folders = filter(None, map(self._file_of, uris))
        self.folders = sorted(folders, key=lambda folder: len(folder.parts), reverse=True)
        self.disk_changed()

    def disk_changed(self) -> None:
        self.disk_changes += 1
        self._must_rescan = True
        self.changes.announce()

    async def pause_in_typing(self, seconds: float) -> None:
        """Lets the editor's messages through, and waits until no key has been hit for so long."""
        await asyncio.sleep(0.002)  # a message takes several rounds of the loop to be handled
        while (left := self.edited_at + seconds - time.monotonic()) > 0:
            await asyncio.sleep(left)

    def is_open(self, uri: str) -> bool:
        return uri in self._open

    def put(self, buffer: Buffer) -> None:
        project, path = self._open[buffer.uri] = self.locate(buffer.uri)
        self._buffers[buffer.uri] = buffer
        project.put(path, buffer)
        self.edited_at = time.monotonic()

    def change(self, uri: str, version: int, changes: list[TextChange]) -> None:
        if buffer := self._buffers.get(uri):
            self.put(buffer.changed(version, changes, self.encoding))

    def close(self, uri: str) -> None:
        if uri in self._open:
            project, path = self._open.pop(uri)
            del self._buffers[uri]
            if path in project.buffers:
                project.close(path)

    def locate(self, uri: str) -> tuple[Project, str]:
        """A document's project and its path there, whether it is open or not."""
        return self._open.get(uri) or self._place(uri)

    def refresh(self) -> Iterator[tuple[Project, dict[str, bool]]]:
        """Each project that had to be analysed again, with what `Project.refresh` gave."""
        if self._must_rescan:
            self._must_rescan = False
            self._rescan()
        for key, project in list(self._projects.items()):
            if project.is_stale:
                self.changes.announce()
                yield project, project.refresh()
            if not project.buffers:
                del self._projects[key]

    def _rescan(self) -> None:
        for project in self:
            project.rescan()
        # A new folder or settings file can move a document's root.
        for uri, buffer in list(self._buffers.items()):
            if self._place(uri)[0] is not self._open[uri][0]:
                self.close(uri)
                self.put(buffer)

    def _place(self, uri: str) -> tuple[Project, str]:
        file = self._file_of(uri)
        if file is None:
            name = posixpath.basename(unquote(uri.partition("?")[0]).rpartition(":")[2])
            name = name or "Untitled"
            return self._project(uri, NOWHERE), name if is_markdown(name) else f"{name}.md"
        root, path = self.root_and_path(uri)
        return self._project(root, root), path

    def root_and_path(self, uri: str) -> tuple[Path, str]:
        if (file := self._file_of(uri)) is None:
            return NOWHERE, ""
        folder = next((each for each in self.folders if file.is_relative_to(each)), None)
        root = find_root(file, folder)
        return root, file.relative_to(root).as_posix()

    def _project(self, key: Path | str, root: Path) -> Project:
        if key not in self._projects:
            self._projects[key] = Project(root, self.encoding, self._complain)
        return self._projects[key]
