"""Notices changes on disk: at once through the editor's watchers, and soon after without them."""

import asyncio
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.lsp.closed_dossiers import ClosedDossiers
from tiebreak.lsp.server import Server
from tiebreak.session.activity import Kind
from tiebreak.session.containment import contained
from tiebreak.session.project import NOWHERE, Project
from tiebreak.workspace.disk import Stamp, stamp_of
from tiebreak.workspace.settings import FILE_NAME

_WATCHED = (
    "**/*.md",
    "**/*.markdown",
    f"**/{FILE_NAME}",
    "**/.pic/**",
    "**/.git/HEAD",
    "**/.gitignore",
    "**/findings.json",
    "**/*.md.verdict",
)
_POLL_SECONDS = 2


async def watch(server: Server) -> None:
    ability = "workspace.did_change_watched_files.dynamic_registration"
    if not server.client_can(ability):
        return
    watchers = [types.FileSystemWatcher(pattern) for pattern in _WATCHED]
    registration = types.Registration(
        "tiebreak-files",
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
        types.DidChangeWatchedFilesRegistrationOptions(watchers),
    )
    with suppress(JsonRpcException):
        await server.client_register_capability_async(types.RegistrationParams([registration]))


async def poll(server: Server, closed: ClosedDossiers) -> None:
    """Even an editor that watches is silent outside its folders, and when a folder is moved."""
    known: dict[Path, Stamp] = {}
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        with contained("Looking for changes on disk"):
            stamps = {file: stamp_of(file) for each in server.projects for file in _inputs(each)}
            if not stamps.items() <= known.items() or closed.has_missed_a_change():
                server.projects.disk_changed()
                server.refresh()
            for file in known.keys() & stamps.keys():
                if stamps[file] != known[file]:
                    server.projects.activity.note(Kind.WRITTEN, file.as_uri())
            known = stamps


def _inputs(project: Project) -> set[Path]:
    """The files that the open dossiers were read from, and the folders where more may appear."""
    if project.root == NOWHERE:
        return set()
    paths = {*project.buffers, *(path for layout in project.analyses for path in layout.paths)}
    folders = {folder for path in paths for folder in Path(path).parents}
    inside = {
        *map(Path, (*(paths - project.buffers.keys()), ".git/HEAD", ".git/info/exclude")),
        *map(Path, project.workspace.disk.paths - project.buffers.keys()),
        *folders,
        *(folder / ".gitignore" for folder in folders),
    }
    return {*(project.root / path for path in inside), *project.shared_inputs()}
