"""Keeps what spans documents up to date: closed dossiers, the overview and code lenses."""

import time
from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.lsp.closed_dossiers import ClosedDossiers
from tiebreak.lsp.overview import METHOD, overview
from tiebreak.lsp.server import Server
from tiebreak.session.containment import contained

_PAUSE_SECONDS = 0.4  # since the last keystroke


def register(server: Server) -> None:
    closed = ClosedDossiers(server)
    server.on_start += [lambda: _check_folders(server, closed), lambda: _report(server, closed)]
    server.disk_checks.append(closed.has_missed_a_change)


async def _check_folders(server: Server, closed: ClosedDossiers) -> None:
    async for _ in server.projects.changes.follow():
        if closed.is_behind:
            await closed.catch_up()


async def _report(server: Server, closed: ClosedDossiers) -> None:
    seen_open: object = None
    seen_closed: object = None
    sent: object = None
    async for _ in server.projects.changes.follow():
        with contained("Reporting the overview"):
            server.refresh()
            closed.give_way()
            if time.monotonic() - server.projects.edited_at < _PAUSE_SECONDS:
                server.projects.changes.announce()  # to come back once the typing has paused
                continue
            dossiers = [a.dossier for each in server.projects for a in each.analyses.values()]
            now_open = server.options, dossiers
            now_closed = closed.is_on_first_round, [[*each.digests.values()] for each in closed]
            # An edit to one file changes the lenses of the others in its dossier.
            if now_open != seen_open and server.client_can("workspace.code_lens.refresh_support"):
                server.in_background(_refresh_lenses(server))
            has_changed = (now_open, now_closed) != (seen_open, seen_closed)
            seen_open, seen_closed = now_open, now_closed
            if has_changed and server.options.overview:
                earlier, sent = sent, (params := overview(server, closed))
                if params != earlier:
                    server.protocol.notify_plain(METHOD, params)


async def _refresh_lenses(server: Server) -> None:
    with suppress(JsonRpcException):
        await server.protocol.send_request_async(types.WORKSPACE_CODE_LENS_REFRESH, None)
