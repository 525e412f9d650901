"""Make a tiebreaker's advice the decision."""

from typing import Any

from tiebreak.features.decisions.flows.decide import accept_advice
from tiebreak.lsp.outcomes import carry_out
from tiebreak.lsp.server import Server

NAME = "tiebreak.acceptAdvice"


async def run(server: Server, uri: str, target: dict[str, Any]) -> None:
    await carry_out(server, uri, lambda workspace: accept_advice(workspace, target))
