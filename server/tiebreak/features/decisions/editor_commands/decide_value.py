"""Decide a record for a value that is neither side's."""

from tiebreak.features.decisions.flows.decision import Ruling
from tiebreak.features.decisions.flows.in_editor import decide_in
from tiebreak.outcome import ActionError
from tiebreak.session.editor import Editor

NAME = "tiebreak.decideValue"


async def run(editor: Editor, path: str, value: str) -> None:
    if not value.strip():
        raise ActionError("Tick the last box, and write “Use” and the value as the decision.")
    await decide_in(editor, path, Ruling(value))
