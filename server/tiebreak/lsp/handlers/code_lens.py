"""Joins what the features give."""

from lsprotocol import types

from tiebreak.engine.registry import views
from tiebreak.lsp.parts import joined
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.tree import as_command


def register(server: Server) -> None:
    providers = views(lambda each: each.lenses)

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        server.refresh()
        if not (server.options.code_lens and server.projects.is_open(params.text_document.uri)):
            return []
        project, path = server.projects.locate(params.text_document.uri)
        ruler = project.ruler(path)
        return [
            types.CodeLens(range_of(ruler, at), types.Command(**as_command(project, path, offer)))
            for at, offer in joined(providers, lambda each: each.lenses(project, path))
        ]
