"""What the editor's three ways to request a tiebreaker share."""

from tiebreak.features.tiebreaker.flows.flow import Tiebreaker
from tiebreak.features.tiebreaker.flows.scope import Destination, Scope
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.server import Server


def start_tiebreaker(server: Server, uri: str, scope: Scope) -> None:
    host = EditorHost(server, uri)

    async def flow() -> None:
        # What a model finds among loose files has no plan to go to.
        destination = Destination(fallback=None if scope.targets else host.path)
        if not await Tiebreaker(host, destination, server.log).ask(scope):
            server.tell(f"Nothing to judge: no open conflict was found in {scope.described}.")

    host.start("tiebreaker", flow)
