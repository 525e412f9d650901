"""What the commands that write records share."""

from collections.abc import Callable

from tiebreak.lsp.outcomes import carry_out, current_project
from tiebreak.lsp.server import Server
from tiebreak.outcome import ActionError, Outcome, failing_on
from tiebreak.session.project import NOWHERE
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import WriteError


async def record(server: Server, uri: str, action: Callable[[Workspace], Outcome]) -> None:
    project = current_project(server, uri)
    if project.root == NOWHERE:
        raise ActionError("Save this document first: a record is kept in the plan's project.")
    if project.settings_problem:
        raise ActionError(f"The settings say where records go. Fix {project.settings_problem}")
    with failing_on(WriteError):
        await carry_out(server, uri, action)
