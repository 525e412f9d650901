"""Checks the dossiers that are not open, in the pauses between keystrokes.

Only findings are kept. A finished dossier gets none: it is checked once it is opened.
"""

import asyncio
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from tiebreak.documents.grouping import Layout
from tiebreak.engine.registry import is_a_store, is_finished, shared_files, store_layouts
from tiebreak.findings import Finding, State, by_place
from tiebreak.lsp.diagnostics import Json
from tiebreak.lsp.server import Server
from tiebreak.lsp.tree import dossier_node, finished_node
from tiebreak.session.containment import contained
from tiebreak.session.gaps import failed, failures_in
from tiebreak.session.project import Project
from tiebreak.workspace.disk import Stamp, stamp_of
from tiebreak.workspace.root import find_root
from tiebreak.workspace.settings import Settings
from tiebreak.workspace.workspace import Workspace

_PAUSE_SECONDS = 1.0  # since the last keystroke
_TURN_SECONDS = 0.02  # of work, before the editor's messages get theirs


class Digest(Struct, frozen=True):
    stamps: dict[Path, Stamp]  # of its own files
    shared: dict[Path, Stamp] | None = None  # of the project's, which a finished dossier ignores
    findings: tuple[Finding, ...] = ()
    node: Json | None = None
    paths: frozenset[str] = frozenset()  # where those lie

    def is_current(self, shared: dict[Path, Stamp]) -> bool:
        is_unchanged = all(stamp_of(file) == stamp for file, stamp in self.stamps.items())
        return is_unchanged and self.shared in (None, shared)


class ClosedProject(Project):
    """A root as it is on disk. It has no buffers, and no earlier versions."""

    def __init__(self, root: Path, encoding: str) -> None:
        super().__init__(root, encoding, complain=lambda _: None)
        self.digests: dict[Layout, Digest] = {}

    def _new_workspace(self, settings: Settings) -> Workspace:
        return Workspace(self.root, settings)

    def findings_in(self, path: str) -> list[Finding]:
        found = {
            by_place(finding): finding
            for digest in self.digests.values()
            if path in digest.paths
            for finding in digest.findings
            if any(at.path == path for at in finding.locations)
        }
        return [found[key] for key in sorted(found)]


def _digest(
    project: ClosedProject, layout: Layout, own: dict[Path, Stamp], shared: dict[Path, Stamp]
) -> Digest:
    shown, node = list[Finding](), None
    with failures_in(layout) as failures:
        analysis = project.workspace.analyse(layout)
        shown = [each for each in analysis.findings if each.state is not State.DISMISSED]
        beside = map(project.root.joinpath, analysis.dossier.companions)
        own |= {file: stamp_of(file) for file in beside}
        node = dossier_node(project, analysis)
    gaps = [*failed(failures, layout.home or (*layout.own, *shared_files(layout))[0])]
    paths = frozenset(at.path for each in (*gaps, *shown) for at in each.locations)
    return Digest(own, shared, (*gaps, *shown), node, paths)


class ClosedDossiers:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._projects: dict[Path, ClosedProject] = {}
        self._done_for: object = self._wanted()
        self._turn_began = 0.0
        self._covered: list[Path] = []

    def __iter__(self) -> Iterator[ClosedProject]:
        return iter(self._projects.values())

    @property
    def _is_behind(self) -> bool:
        return self._done_for != self._wanted()

    @property
    def is_on_first_round(self) -> bool:
        return self._covered != self._folders()

    def has_missed_a_change(self) -> bool:
        """A watcher of `*.md` may be silent when a whole folder is moved or deleted."""
        shown = (each for project in self for each in project.digests.values() if each.findings)
        return not self._is_behind and not all(each.is_current(each.shared or {}) for each in shown)

    def give_way(self) -> None:
        """An open dossier's findings come from the editor's text."""
        for root, name in self._open():
            if project := self._projects.get(root):
                for layout in [each for each in project.digests if each.name == name]:
                    self._keep(project, layout, None)

    async def follow(self) -> None:
        async for _ in self._server.projects.changes.follow():
            if self._is_behind:
                await self._catch_up()

    async def _catch_up(self) -> None:
        wanted, folders = self._wanted(), self._folders()
        await self._wait_for_a_pause()
        with contained("Checking the folders"):
            found = await self._layouts()
            for root, project in list(self._projects.items()):
                for layout in project.digests.keys() - found.get(root, {}).keys():
                    self._keep(project, layout, None)
                if root not in found:
                    del self._projects[root]
            for root, layouts in found.items():
                project = self._projects[root]
                shared = {file: stamp_of(file) for file in project.shared_inputs()}
                for layout in layouts:
                    with contained("Checking a dossier that is not open"):
                        await self._check(project, layout, shared)
        self._done_for, self._covered = wanted, folders
        self._server.projects.changes.announce()

    def _wanted(self) -> object:
        projects = self._server.projects
        return self._folders() and (self._folders(), projects.disk_changes, self._open())

    def _folders(self) -> list[Path]:
        return self._server.projects.folders if self._server.options.checks_folders else []

    def _open(self) -> set[tuple[Path, str]]:
        return {(each.root, x.name) for each in self._server.projects for x in each.analyses}

    async def _layouts(self) -> dict[Path, dict[Layout, None]]:
        """By root: a folder may lie in a repository, or hold several."""
        found: dict[Path, dict[Layout, None]] = {}

        def project_of(inner: Path, folder: Path) -> ClosedProject:
            root = find_root(inner, folder)
            if root not in self._projects:
                self._projects[root] = ClosedProject(root, self._server.projects.encoding)
            project = self._projects[root]
            if root not in found:
                project.rescan()
                found[root] = dict.fromkeys(store_layouts(project.workspace))
            return project

        folders = self._folders()
        waiting = [(folder, folder) for folder in folders]
        while waiting:
            start, folder = waiting.pop()
            workspace = project_of(start, folder).workspace
            inside = workspace.relative(start)
            for path in await asyncio.to_thread(workspace.files.under, inside):
                await self._wait_for_a_pause()
                file = workspace.root / path
                if next(each for each in folders if file.is_relative_to(each)) == folder:
                    found[workspace.root] |= dict.fromkeys(workspace.layouts_of(path))
            waiting += [(root, folder) for root in workspace.roots_under(inside)]
        return found

    async def _check(
        self, project: ClosedProject, layout: Layout, shared: dict[Path, Stamp]
    ) -> None:
        await self._wait_for_a_pause()
        workspace, known = project.workspace, project.digests.get(layout)
        if (project.root, layout.name) in self._open():
            return
        is_over = known and known.shared is None and known.is_current(shared)
        around = () if is_over or is_a_store(layout) else workspace.paths_around(layout)
        files = [*map(project.root.joinpath, (*layout.paths, *around))]
        if known and known.is_current(shared) and known.stamps.keys() >= {*files}:
            return
        own = {file: stamp_of(file) for file in files}
        try:
            for path in () if layout.is_archived else layout.own:
                workspace.document(path)
                await self._wait_for_a_pause()
            if not is_a_store(layout) and is_finished(workspace, layout):
                digest = Digest(own, node=finished_node(project, layout))
            else:
                digest = _digest(project, layout, own, shared)
            if (project.root, layout.name) not in self._open():
                self._keep(project, layout, digest)
        finally:
            workspace.release(layout)

    def _keep(self, project: ClosedProject, layout: Layout, digest: Digest | None) -> None:
        earlier = project.digests.pop(layout, None)
        if digest:
            project.digests[layout] = digest
        findings = (finding for each in (earlier, digest) if each for finding in each.findings)
        paths = {at.path: False for finding in findings for at in finding.locations}
        self._server.publisher.publish(project, paths)
        self._server.projects.changes.announce()

    async def _wait_for_a_pause(self) -> None:
        if time.monotonic() - self._turn_began >= _TURN_SECONDS:
            await self._server.projects.pause_in_typing(_PAUSE_SECONDS)
            self._turn_began = time.monotonic()
