"""Request a tiebreaker between the reports in a document's folder."""

import posixpath

from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.lsp.server import Server
from tiebreak.lsp.tiebreakers import start_tiebreaker

NAME = "tiebreak.askFolder"


async def run(server: Server, uri: str) -> None:
    path = server.projects.locate(uri)[1]
    start_tiebreaker(server, uri, Scope(posixpath.dirname(path)))
