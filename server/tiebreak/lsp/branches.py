"""Reads each project's commits in the background, so that no keystroke waits for git."""

import asyncio

from tiebreak.lsp.server import Server
from tiebreak.session.containment import contained
from tiebreak.session.project import NOWHERE
from tiebreak.workspace.editor_history import read_branch

_POLL_SECONDS = 0.25


async def follow_branches(server: Server) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        for project in list(server.projects):
            history = project.history
            if history.is_due and project.root != NOWHERE:
                history.is_due = False
                with contained("Reading the branch's commits"):
                    asked = project.root, history.paths, history.branch
                    if history.follow(await asyncio.to_thread(read_branch, *asked)):
                        project.invalidate()
                        server.refresh()
