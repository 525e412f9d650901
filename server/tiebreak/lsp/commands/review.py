"""Have a model review a document's dossier."""

from tiebreak.features.review.flows.flow import review
from tiebreak.features.review.flows.reading import Reading, Result
from tiebreak.features.review.flows.selection import layouts_to_review, readings_of, summary
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.server import Server
from tiebreak.workspace.workspace import Workspace

NAME = "tiebreak.review"


async def run(server: Server, uri: str) -> None:
    host = EditorHost(server, uri)

    def whole(workspace: Workspace) -> list[Reading]:
        return readings_of(workspace, layouts_to_review(workspace, host.path))

    def report(result: Result) -> None:
        server.tell(summary(host.workspace(), result))
        host.warn(*result.caveats)

    workspace = host.workspace()
    if not layouts_to_review(workspace, host.path):
        server.tell("Nothing to review: this file is no plan, spec or research report.")
    elif not whole(workspace):
        server.tell("Nothing to review: this dossier has no text.")
    else:
        host.start("review", lambda: review(host, whole, report))
