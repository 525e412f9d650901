"""Runs an action on the current text, and carries its outcome to the editor."""

from collections.abc import Callable

from lsprotocol import types
from msgspec.structs import replace
from pygls.exceptions import JsonRpcException

from tiebreak.findings import apply_edits
from tiebreak.lsp.edits import workspace_edit
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.project import Project
from tiebreak.text.source import Source
from tiebreak.workspace.workspace import Workspace

_ATTEMPTS = 10  # each one loses only to a keystroke that falls within its own round trip


def current_project(server: Server, uri: str) -> Project:
    """Good until the next `await`, after which the text and even the project may be others."""
    server.projects.disk_changed()
    server.refresh()
    return server.projects.locate(uri)[0]


async def carry_out(server: Server, uri: str, action: Callable[[Workspace], Outcome]) -> None:
    """`action` is run again if the author's typing overtakes its edits."""
    for _ in range(_ATTEMPTS):
        project = current_project(server, uri)
        outcome = action(project.workspace)
        outcome = outcome if server.shows_previews else replace(outcome, doubtful=())
        edits = (*outcome.edits, *outcome.doubtful)
        versions = {edit.at.path: project.version_of(edit.at.path) for edit in edits}
        selection = _selection(project, outcome)
        applied = not edits or await _apply(server, project, outcome)
        if outcome.doubtful and not applied:
            server.tell("The preview was closed, and nothing was changed.")
            return
        if applied or all(project.version_of(path) == old for path, old in versions.items()):
            break
    project = current_project(server, uri)  # a new record changes the state of its conflict
    if outcome.details:
        server.log(outcome.details)
    for warning in outcome.warnings:
        server.tell(warning, types.MessageType.Warning)
    if not applied:
        unapplied = "\n".join(edit.text for edit in outcome.edits)
        server.log(unapplied, types.MessageType.Warning)
        raise ActionError(
            f"The editor did not apply the change to {', '.join(versions)}. "
            "The text that was meant for it is in Tiebreak's log."
        )
    server.tell(outcome.message)
    if outcome.show:
        await server.show(project.uri_of(outcome.show.path), selection)


async def _apply(server: Server, project: Project, outcome: Outcome) -> bool:
    edit = workspace_edit(server, project, outcome.edits, outcome.doubtful)
    params = types.ApplyWorkspaceEditParams(edit, "Tiebreak")
    try:
        return (await server.workspace_apply_edit_async(params)).applied
    except JsonRpcException:
        return False


def _selection(project: Project, outcome: Outcome) -> types.Range | None:
    """Measured in the text as the edits will leave it, which the editor may be slow to send."""
    if outcome.show is None:
        return None
    ruler = project.ruler(outcome.show.path)
    if ruler.source:
        edits = (edit for edit in outcome.edits if edit.at.path == outcome.show.path)
        ruler = replace(ruler, source=Source(apply_edits(ruler.source, edits)))
    return range_of(ruler, outcome.show)
