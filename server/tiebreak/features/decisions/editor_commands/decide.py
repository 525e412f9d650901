"""Decide a record. With no reason, its rationale is left for the author to type."""

from tiebreak.features.decisions.flows.decision import Ruling, decide
from tiebreak.features.decisions.flows.workflow import synchronise
from tiebreak.features.decisions.parser.record import Record
from tiebreak.outcome import Outcome, failing_on
from tiebreak.session.editor import Editor
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import WriteError

NAME = "tiebreak.decide"


async def run(editor: Editor, path: str, choice: str, why: str) -> None:
    decided: list[tuple[Workspace, Record]] = []

    def attempt(workspace: Workspace) -> Outcome:
        outcome, after = decide(workspace, path, Ruling(choice, why))
        decided.append((workspace, after))
        return outcome

    await editor.record(attempt)
    # A record that is open in the editor has only now been changed.
    with failing_on(WriteError):
        synchronise(*decided[-1])
    editor.workspace()  # publishes what follows
