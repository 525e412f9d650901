"""Escalate a pair of papers as a record."""

from tiebreak.features.tensions.flows.escalate_pair import escalate_pair
from tiebreak.features.tensions.flows.pairs import Named
from tiebreak.lsp.recording import record
from tiebreak.lsp.server import Server

NAME = "tiebreak.escalatePair"


async def run(server: Server, uri: str, pair: str, line: int) -> None:
    named = Named(server.projects.locate(uri)[1], pair, line)
    await record(server, uri, lambda workspace: escalate_pair(workspace, named))
