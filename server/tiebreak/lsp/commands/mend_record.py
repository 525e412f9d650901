"""Bring the state file, the log and the plan into line with a record."""

from tiebreak.features.decisions.flows.mend import mend_record
from tiebreak.lsp.records import record
from tiebreak.lsp.server import Server

NAME = "tiebreak.mendRecord"


async def run(server: Server, uri: str, path: str) -> None:
    await record(server, uri, lambda workspace: mend_record(workspace, path))
