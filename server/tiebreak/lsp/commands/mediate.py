"""Weigh a report against another, or verify it alone."""

from tiebreak.features.mediation.flows.options import Options
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.mediated import UNSAVED
from tiebreak.lsp.server import Server
from tiebreak.outcome import ActionError
from tiebreak.workspace.reading import is_inside

NAME = "tiebreak.mediate"


async def run(server: Server, uri: str, options: Options) -> None:
    from tiebreak.features.mediation.flows.flow import mediate

    host = EditorHost(server, uri)
    path = host.saved_path(UNSAVED)
    root = host.workspace().root
    if not all(is_inside(root, each or "") for each in (options.second, options.brief)):
        raise ActionError("The other report and the brief must be files of this project.")
    host.start("mediation", lambda: mediate(host, path, options))
