"""Dismiss a conflict. With no reason, the marker has a place to type one."""

from typing import Any

from tiebreak.features.decisions.flows.dismiss import dismiss
from tiebreak.lsp.outcomes import carry_out
from tiebreak.lsp.server import Server

NAME = "tiebreak.dismiss"


async def run(server: Server, uri: str, target: dict[str, Any], line: int, why: str) -> None:
    await carry_out(server, uri, lambda workspace: dismiss(workspace, target, why, line))
