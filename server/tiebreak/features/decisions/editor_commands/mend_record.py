"""Bring the state file, the log and the plan into line with a record."""

from tiebreak.features.decisions.flows.repairs import mend_record
from tiebreak.session.editor import Editor

NAME = "tiebreak.mendRecord"


async def run(editor: Editor, path: str) -> None:
    await editor.record(lambda workspace: mend_record(workspace, path))
