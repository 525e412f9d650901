"""Decide a record. With no reason, its rationale is left for the author to type."""

from tiebreak.features.decisions.flows.decide import Ruling, decide
from tiebreak.features.decisions.flows.workflow import synchronise
from tiebreak.features.decisions.parser.record import Record
from tiebreak.lsp.outcomes import current_project
from tiebreak.lsp.records import record
from tiebreak.lsp.server import Server
from tiebreak.outcome import Outcome, failing_on
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import WriteError

NAME = "tiebreak.decide"


async def run(server: Server, uri: str, path: str, choice: str, why: str) -> None:
    decided: list[tuple[Workspace, Record]] = []

    def attempt(workspace: Workspace) -> Outcome:
        outcome, after = decide(workspace, path, Ruling(choice, why))
        decided.append((workspace, after))
        return outcome

    await record(server, uri, attempt)
    # A record that is open in the editor has only now been changed.
    with failing_on(WriteError):
        synchronise(*decided[-1])
    current_project(server, uri)
