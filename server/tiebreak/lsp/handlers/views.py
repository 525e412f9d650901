"""Joins the places that the features lead to."""

from types import ModuleType

from lsprotocol import types

from tiebreak.engine.registry import views
from tiebreak.lsp.parts import joined
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import in_protocol, spot_at


def register(server: Server) -> None:
    defining = views(lambda each: each.definitions)
    referring = views(lambda each: each.references)
    highlighting = views(lambda each: each.highlights)

    def places(
        params: types.DefinitionParams | types.ReferenceParams | types.DocumentHighlightParams,
        providers: list[ModuleType],
        *options: bool,
    ) -> list[types.Location]:
        spot = spot_at(server, params.text_document.uri, params.position, params.position)
        if spot is None:
            return []
        return in_protocol(
            spot.project, joined(providers, lambda each: each.locations(spot, *options))
        )

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def find_definitions(params: types.DefinitionParams) -> list[types.Location]:
        return places(params, defining)

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def find_references(params: types.ReferenceParams) -> list[types.Location]:
        return places(params, referring, params.context.include_declaration)

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
    def highlight(params: types.DocumentHighlightParams) -> list[types.DocumentHighlight] | None:
        """With nothing, the editor asks another server, or marks the word itself."""
        found = places(params, highlighting)
        return [types.DocumentHighlight(each.range) for each in found] or None
