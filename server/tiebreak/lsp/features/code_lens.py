"""Joins what the modules in `lenses` give."""

from lsprotocol import types

from tiebreak.lsp import lenses
from tiebreak.lsp.parts import joined, modules_of
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server


def register(server: Server) -> None:
    providers = modules_of(lenses)

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        server.refresh()
        if not (server.options.code_lens and server.projects.is_open(params.text_document.uri)):
            return []
        project, path = server.projects.locate(params.text_document.uri)
        found: list[lenses.Lens] = joined(providers, lambda each: each.lenses(project, path))
        ruler = project.ruler(path)
        return [
            types.CodeLens(range_of(ruler, at), types.Command(**command)) for at, command in found
        ]
