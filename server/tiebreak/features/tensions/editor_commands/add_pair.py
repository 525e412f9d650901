"""Add an empty pair to a report's inventory."""

from tiebreak.features.tensions.flows.inventory import add_pairs
from tiebreak.session.editor import Editor

NAME = "tiebreak.addPair"


async def run(editor: Editor) -> None:
    await editor.apply(lambda workspace: add_pairs(workspace, editor.path, [{}]))
