"""Deciding a record in the editor, which then offers to carry the decision through."""

from tiebreak.features.decisions.flows.alignment import unfollowed_in
from tiebreak.features.decisions.flows.decision import Ruling, decide
from tiebreak.features.decisions.flows.editor_alignment import offer_to_align
from tiebreak.features.decisions.flows.plan_lines import dossier_of
from tiebreak.features.decisions.flows.workflow import synchronise
from tiebreak.features.decisions.parser.record import Record
from tiebreak.outcome import Outcome, failing_on
from tiebreak.session.editor import Editor
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import WriteError


async def decide_in(editor: Editor, path: str, ruling: Ruling) -> None:
    decided: list[tuple[Workspace, Record]] = []

    def attempt(workspace: Workspace) -> Outcome:
        outcome, after = decide(workspace, path, ruling)
        decided.append((workspace, after))
        return outcome

    await editor.record(attempt)
    # A record that is open in the editor has only now been changed.
    with failing_on(WriteError):
        synchronise(*decided[-1])
    editor.workspace()  # publishes what follows
    record = decided[-1][1]
    offer_to_align(editor, lambda now: unfollowed_in(dossier_of(now, record), record.id))
