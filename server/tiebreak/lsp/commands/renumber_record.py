"""Give a record the next free number."""

from tiebreak.features.decisions.flows.mend import renumber_record
from tiebreak.lsp.records import record
from tiebreak.lsp.server import Server

NAME = "tiebreak.renumberRecord"


async def run(server: Server, uri: str, path: str) -> None:
    await record(server, uri, lambda workspace: renumber_record(workspace, path))
