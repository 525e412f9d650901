"""Follows an edit to a standing document into the dossiers under it, once the typing pauses."""

import asyncio
import time

from tiebreak.lsp.server import Server
from tiebreak.session.containment import contained

_PAUSE_SECONDS = 0.5


async def follow_standing_documents(server: Server) -> None:
    projects = server.projects
    async for _ in projects.changes.follow():
        while project := next((each for each in projects if each.dependents.is_behind), None):
            if (left := projects.edited_at + _PAUSE_SECONDS - time.monotonic()) > 0:
                await asyncio.sleep(left)
                continue
            server.refresh()
            with contained("Checking a dossier under an open file"):
                project.ask_a_dependent()
            server.refresh()
            await asyncio.sleep(0.002)  # a message takes several rounds of the loop to be handled
