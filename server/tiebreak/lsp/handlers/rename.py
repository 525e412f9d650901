"""Renames what a feature can. Anywhere else it gives nothing, so that another server is asked."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.engine.registry import views
from tiebreak.lsp.edits import workspace_edit
from tiebreak.lsp.parts import joined
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import spot_at
from tiebreak.outcome import ActionError


def register(server: Server) -> None:
    providers = views(lambda each: each.renames)

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare(params: types.PrepareRenameParams) -> types.Range | None:
        spot = spot_at(server, params.text_document.uri, params.position, params.position)
        if spot is None:
            return None
        places = joined(providers, lambda each: filter(None, [each.place(spot)]))
        return range_of(spot.project.ruler(spot.path), places[0]) if places else None

    @server.feature(types.TEXT_DOCUMENT_RENAME, types.RenameOptions(prepare_provider=True))
    def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        spot = spot_at(server, params.text_document.uri, params.position, params.position)
        if spot is None:
            return None
        try:
            outcome = next(filter(None, (x.rename(spot, params.new_name) for x in providers)), None)
        except ActionError as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from error
        if outcome is None:
            return None
        if outcome.message:
            server.tell(outcome.message)
        doubtful = outcome.doubtful if server.shows_previews else ()
        return workspace_edit(server, spot.project, outcome.edits, doubtful)
