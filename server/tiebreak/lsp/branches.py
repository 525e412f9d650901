"""Reads each project's commits in the background, so that no keystroke waits for git."""

import asyncio

from tiebreak.lsp.server import Server
from tiebreak.session.containment import contained
from tiebreak.session.project import NOWHERE
from tiebreak.workspace.editor_history import read_branch


async def follow_branches(server: Server) -> None:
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
