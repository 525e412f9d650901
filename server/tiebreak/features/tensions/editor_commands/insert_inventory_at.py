"""Put an empty tension inventory and its Coverage Note in the section that holds a line."""

from tiebreak.features.tensions.flows.inventory import insert_inventory
from tiebreak.session.editor import Editor

NAME = "tiebreak.insertInventoryAt"


async def run(editor: Editor, line: int) -> None:
    await editor.apply(lambda workspace: insert_inventory(workspace, editor.path, line))
