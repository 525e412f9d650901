"""What the server does unasked, from the moment that the client is ready."""

import asyncio
from functools import partial

from lsprotocol import types

from tiebreak.engine.registry import views
from tiebreak.lsp import disk, overview
from tiebreak.lsp.closed_dossiers import ClosedDossiers
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.server import Server
from tiebreak.session.containment import contained
from tiebreak.session.desk import Desk
from tiebreak.session.project import NOWHERE
from tiebreak.workspace.editor_history import read_branch

_PAUSE_SECONDS = 0.5  # since the last keystroke


def register(server: Server) -> None:
    closed = ClosedDossiers(server)
    desk = Desk(server.session, server.projects, partial(EditorHost, server, is_unasked=True))
    watches = [each.watch(desk) for each in views(lambda each: each.watch)]

    @server.feature(types.INITIALIZED)
    def start(_params: types.InitializedParams) -> None:
        server.in_background(disk.watch(server))
        server.in_background(disk.poll(server, closed))
        server.in_background(follow_branches(server))
        server.in_background(follow_standing_documents(server))
        server.in_background(closed.follow())
        server.in_background(overview.report(server, closed, desk))
        for work in watches:
            server.in_background(work())


async def follow_branches(server: Server) -> None:
    """Reads each project's commits, so that no keystroke waits for git."""
    async for _ in server.projects.changes.follow():
        for project in list(server.projects):
            history = project.history
            if history.is_due and project.root != NOWHERE:
                history.is_due = False
                with contained("Reading the branch's commits"):
                    asked = project.root, history.paths, history.branch
                    if history.follow(await asyncio.to_thread(read_branch, *asked)):
                        project.invalidate()
                        server.refresh()


async def follow_standing_documents(server: Server) -> None:
    """Takes an edit to one into the dossiers under it, one at a time."""
    projects = server.projects
    async for _ in projects.changes.follow():
        while project := next((each for each in projects if each.dependents.is_behind), None):
            await projects.pause_in_typing(_PAUSE_SECONDS)
            server.refresh()
            with contained("Checking a dossier under an open file"):
                project.ask_a_dependent()
            server.refresh()
