"""Add an empty pair to a report's inventory."""

from tiebreak.features.tensions.flows.inventory import add_pairs
from tiebreak.lsp.outcomes import carry_out
from tiebreak.lsp.server import Server

NAME = "tiebreak.addPair"


async def run(server: Server, uri: str) -> None:
    path = server.projects.locate(uri)[1]
    await carry_out(server, uri, lambda workspace: add_pairs(workspace, path, [{}]))
