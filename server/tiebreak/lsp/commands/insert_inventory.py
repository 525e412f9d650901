"""Give a report an empty tension inventory and its Coverage Note."""

from tiebreak.features.tensions.flows.inventory import insert_inventory
from tiebreak.lsp.outcomes import carry_out
from tiebreak.lsp.server import Server

NAME = "tiebreak.insertInventory"


async def run(server: Server, uri: str) -> None:
    path = server.projects.locate(uri)[1]
    await carry_out(server, uri, lambda workspace: insert_inventory(workspace, path))
