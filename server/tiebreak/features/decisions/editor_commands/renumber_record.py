"""Give a record the next free number."""

from tiebreak.features.decisions.flows.repairs import renumber_record
from tiebreak.session.editor import Editor

NAME = "tiebreak.renumberRecord"


async def run(editor: Editor, path: str) -> None:
    await editor.record(lambda workspace: renumber_record(workspace, path))
