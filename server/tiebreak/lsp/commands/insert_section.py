"""Insert a tiebreaker section."""

from typing import Any

from tiebreak.features.tiebreaker.flows.insert import insert_section
from tiebreak.lsp.outcomes import carry_out
from tiebreak.lsp.server import Server

NAME = "tiebreak.insertSection"


async def run(server: Server, uri: str, target: dict[str, Any]) -> None:
    await carry_out(server, uri, lambda workspace: insert_section(workspace, target))
