"""Joins what the modules in `lenses`, and the features, give."""

from lsprotocol import types

from tiebreak.engine.registry import views
from tiebreak.lsp import lenses
from tiebreak.lsp.parts import joined, modules_of
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.steps import as_command


def register(server: Server) -> None:
    providers, offering = modules_of(lenses), views(lambda each: each.lenses)

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        server.refresh()
        if not (server.options.code_lens and server.projects.is_open(params.text_document.uri)):
            return []
        project, path = server.projects.locate(params.text_document.uri)
        found: list[lenses.Lens] = joined(providers, lambda each: each.lenses(project, path))
        for at, offer in joined(offering, lambda each: each.lenses(project, path)):
            label = {"title": offer.title, "command": ""}
            found.append(
                lenses.Lens(at, as_command(project, path, offer) if offer.action else label)
            )
        ruler = project.ruler(path)
        return [
            types.CodeLens(range_of(ruler, at), types.Command(**command)) for at, command in found
        ]
