"""Weigh a report against another, or verify it alone."""

from tiebreak.features.mediation.flows.options import Options
from tiebreak.lsp.server import Server

NAME = "tiebreak.mediate"


async def run(server: Server, uri: str, options: Options) -> None:
    from tiebreak.lsp.mediating import mediate

    server.in_background(mediate(server, uri, options))
