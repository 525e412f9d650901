"""Dispute a pair of papers. With no reason, the pair has a place to type one."""

from tiebreak.features.tensions.flows.pairs import Named, dispute
from tiebreak.lsp.outcomes import carry_out
from tiebreak.lsp.server import Server

NAME = "tiebreak.disputePair"


async def run(server: Server, uri: str, pair: str, line: int, why: str) -> None:
    named = Named(server.projects.locate(uri)[1], pair, line)
    await carry_out(server, uri, lambda workspace: dispute(workspace, named, why))
