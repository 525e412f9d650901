"""Request a tiebreaker."""

from typing import Any

from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.lsp.server import Server
from tiebreak.lsp.tiebreakers import start_tiebreaker

NAME = "tiebreak.ask"


async def run(server: Server, uri: str, target: dict[str, Any]) -> None:
    path = server.projects.locate(uri)[1]
    start_tiebreaker(server, uri, Scope(path, targets=[target]))
