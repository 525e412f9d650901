"""Write a missing record anew."""

from tiebreak.features.decisions.flows.repairs import restore_record
from tiebreak.session.editor import Editor

NAME = "tiebreak.restoreRecord"


async def run(editor: Editor, name: str, cited_in: str) -> None:
    await editor.record(lambda workspace: restore_record(workspace, name, cited_in))
