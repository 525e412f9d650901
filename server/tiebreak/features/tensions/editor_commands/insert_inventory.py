"""Give a report an empty tension inventory and its Coverage Note."""

from tiebreak.features.tensions.flows.inventory import insert_inventory
from tiebreak.session.editor import Editor

NAME = "tiebreak.insertInventory"


async def run(editor: Editor) -> None:
    await editor.apply(lambda workspace: insert_inventory(workspace, editor.path))
