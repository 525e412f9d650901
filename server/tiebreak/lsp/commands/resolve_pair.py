"""Mark a pair of papers resolved by the passage on a line."""

from tiebreak.features.tensions.flows.pairs import Named, resolve
from tiebreak.lsp.outcomes import carry_out
from tiebreak.lsp.server import Server

NAME = "tiebreak.resolvePair"


async def run(server: Server, uri: str, pair: str, line: int, passage: int) -> None:
    named = Named(server.projects.locate(uri)[1], pair, line)
    await carry_out(server, uri, lambda workspace: resolve(workspace, named, passage))
