"""Keeps what spans documents up to date: closed dossiers, the overview and code lenses."""

import asyncio
import time
from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.lsp.overview import METHOD, overview
from tiebreak.lsp.server import Server
from tiebreak.lsp.survey import Survey
from tiebreak.session.containment import contained

_POLL_SECONDS = 0.25
_WATCH_SECONDS = 2
_PAUSE_SECONDS = 0.4  # since the last keystroke


def register(server: Server) -> None:
    survey = Survey(server)
    server.on_start += [
        lambda: _check_folders(survey),
        lambda: _watch_findings(server, survey),
        lambda: _report(server, survey),
    ]


async def _check_folders(survey: Survey) -> None:
    while True:
        if survey.is_behind:
            await survey.catch_up()
        await asyncio.sleep(_POLL_SECONDS)


async def _watch_findings(server: Server, survey: Survey) -> None:
    """A watcher of `*.md` may be silent when a whole folder is moved or deleted."""
    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        shown = (each for project in survey for each in project.digests.values() if each.findings)
        if not survey.is_behind and not all(each.is_current(each.shared or {}) for each in shown):
            server.projects.disk_changed()


async def _report(server: Server, survey: Survey) -> None:
    seen_open: object = None
    seen_closed: object = None
    sent: object = None
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        with contained("Reporting the overview"):
            server.refresh()
            survey.give_way()
            if time.monotonic() - server.projects.edited_at < _PAUSE_SECONDS:
                continue
            dossiers = [a.dossier for each in server.projects for a in each.analyses.values()]
            now_open = server.options, dossiers
            now_closed = survey.is_on_first_round, [[*each.digests.values()] for each in survey]
            # An edit to one file changes the lenses of the others in its dossier.
            if now_open != seen_open and server.client_can("workspace.code_lens.refresh_support"):
                server.in_background(_refresh_lenses(server))
            has_changed = (now_open, now_closed) != (seen_open, seen_closed)
            seen_open, seen_closed = now_open, now_closed
            if has_changed and server.options.overview:
                earlier, sent = sent, (params := overview(server, survey))
                if params != earlier:
                    server.protocol.notify_plain(METHOD, params)


async def _refresh_lenses(server: Server) -> None:
    with suppress(JsonRpcException):
        await server.protocol.send_request_async(types.WORKSPACE_CODE_LENS_REFRESH, None)
