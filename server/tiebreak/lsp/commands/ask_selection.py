"""Request a tiebreaker on some lines, which count from 1."""

from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.lsp.server import Server
from tiebreak.lsp.tiebreakers import start_tiebreaker

NAME = "tiebreak.askSelection"


async def run(server: Server, uri: str, first: int, last: int) -> None:
    path = server.projects.locate(uri)[1]
    start_tiebreaker(server, uri, Scope(path, lines=range(first, last + 1)))
