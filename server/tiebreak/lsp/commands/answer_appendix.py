"""Approve a conclusion's Appendix D and have it written, or decline it."""

from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.mediated import UNSAVED
from tiebreak.lsp.server import Server

NAME = "tiebreak.answerAppendix"


async def run(server: Server, uri: str, is_approved: bool) -> None:
    from tiebreak.features.mediation.flows.flow import answer

    host = EditorHost(server, uri)
    path = host.saved_path(UNSAVED)
    host.start("mediation", lambda: answer(host, path, is_approved))
