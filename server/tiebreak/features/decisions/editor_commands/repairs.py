"""The fixes that repair a record."""

from tiebreak.features.decisions.flows.repairs import mend_record, renumber_record, restore_record
from tiebreak.session.editor import Editor


async def mend(editor: Editor, path: str) -> None:
    await editor.record(lambda workspace: mend_record(workspace, path))


async def renumber(editor: Editor, path: str) -> None:
    await editor.record(lambda workspace: renumber_record(workspace, path))


async def restore(editor: Editor, name: str, cited_in: str) -> None:
    await editor.record(lambda workspace: restore_record(workspace, name, cited_in))


COMMANDS = {
    "tiebreak.mendRecord": mend,
    "tiebreak.renumberRecord": renumber,
    "tiebreak.restoreRecord": restore,
}
