"""Keeps what spans documents up to date: the Conflicts view, the status item and code lenses."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.engine.registry import views
from tiebreak.lsp.closed_dossiers import ClosedDossiers
from tiebreak.lsp.diagnostics import Json
from tiebreak.lsp.models import model_in_editor, title_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.tree import dossier_node, row
from tiebreak.outcome import ActionError
from tiebreak.session.containment import contained
from tiebreak.session.desk import Desk
from tiebreak.session.project import NOWHERE, Project
from tiebreak.workspace.settings import Settings
from tiebreak.workspace.workspace import Workspace

METHOD = "tiebreak/overview"
_PAUSE_SECONDS = 0.4  # since the last keystroke


async def report(server: Server, closed: ClosedDossiers, desk: Desk) -> None:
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
                earlier, sent = sent, (params := _overview(server, closed, desk))
                if params != earlier:
                    server.protocol.notify_plain(METHOD, params)


async def _refresh_lenses(server: Server) -> None:
    with suppress(JsonRpcException):
        await server.protocol.send_request_async(types.WORKSPACE_CODE_LENS_REFRESH, None)


def _overview(server: Server, closed: ClosedDossiers, desk: Desk) -> Json:
    nodes: dict[tuple[Path, str], Json | None] = {}
    for each in closed:
        nodes |= {(each.root, x.name): digest.node for x, digest in each.digests.items()}
    for project in server.projects:
        nodes |= {(project.root, name): node for name, node in _open_nodes(project)}
    roots = {root for (root, _), node in nodes.items() if node} - {NOWHERE}
    rows = [
        node | {"id": f"{root}:{name}"} | (_with_root(node, root) if len(roots) > 1 else {})
        for (root, name), node in sorted(nodes.items())
        if node
    ]
    live = [each for each in rows if each["kind"] != "finishedDossier"]
    live.sort(key=lambda each: each["kind"] != "dossier")
    if finished := [each for each in rows if each["kind"] == "finishedDossier"]:
        why = "Archived, or every task is ticked. Each is checked once you open it."
        live.append(row("finished", "Finished", f"{len(finished)}", why, finished, id="finished"))
    gauges = (each.gauge(desk, roots) for each in views(lambda x: x.watch))
    return {
        "rows": live,
        "dossiers": len(nodes),
        "isChecking": closed.is_on_first_round,
        "gauges": [each._asdict() for each in gauges if each],
        "backend": _backend(server, [*server.projects, *closed]),
    }


def _open_nodes(project: Project) -> Iterator[tuple[str, Json | None]]:
    for layout, analysis in project.analyses.items():
        with contained("Listing a dossier's conflicts"):
            kept = analysis.dossier.derived
            if dossier_node not in kept:
                kept[dossier_node] = dossier_node(project, analysis)
            yield layout.name, kept[dossier_node]


def _with_root(node: Json, root: Path) -> Json:
    name = "" if root == NOWHERE else root.name
    return {"description": "/".join(filter(None, (name, node["description"])))}


def _backend(server: Server, projects: list[Project]) -> Json:
    """The one that a request would go to, or why there is none. Nothing is run or contacted."""
    refusal = ""
    for workspace in [each.workspace for each in projects] or [Workspace(NOWHERE, Settings())]:
        try:
            model = model_in_editor(server, workspace)
        except ActionError as error:
            refusal = str(error)
        else:
            return {"name": title_of(model), "detail": model.reason}
    return {"name": None, "detail": refusal}
