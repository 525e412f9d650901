"""Redo the named sections of a conclusion, else those that the remarks concern."""

from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.mediated import UNSAVED
from tiebreak.lsp.server import Server

NAME = "tiebreak.reviseConclusion"


async def run(server: Server, uri: str, sections: list[str], remarks: str) -> None:
    from tiebreak.features.mediation.flows.flow import revise

    host = EditorHost(server, uri)
    path = host.saved_path(UNSAVED)
    host.start("mediation", lambda: revise(host, path, sections, remarks))
