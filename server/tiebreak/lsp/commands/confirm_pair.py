"""Confirm a pair of papers. Only a person's own action leads here."""

from tiebreak.features.tensions.flows.pairs import Named, confirm
from tiebreak.lsp.outcomes import carry_out
from tiebreak.lsp.server import Server

NAME = "tiebreak.confirmPair"


async def run(server: Server, uri: str, pair: str, line: int) -> None:
    named = Named(server.projects.locate(uri)[1], pair, line)
    await carry_out(server, uri, lambda workspace: confirm(workspace, named))
