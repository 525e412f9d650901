"""Escalate a conflict as a record."""

from typing import Any

from tiebreak.features.decisions.flows.escalate import escalate
from tiebreak.lsp.records import record
from tiebreak.lsp.server import Server

NAME = "tiebreak.escalate"


async def run(server: Server, uri: str, target: dict[str, Any]) -> None:
    await record(server, uri, lambda workspace: escalate(workspace, target))
