"""Write a missing record anew."""

from tiebreak.features.decisions.flows.mend import restore_record
from tiebreak.lsp.records import record
from tiebreak.lsp.server import Server

NAME = "tiebreak.restoreRecord"


async def run(server: Server, uri: str, name: str, cited_in: str) -> None:
    await record(server, uri, lambda workspace: restore_record(workspace, name, cited_in))
