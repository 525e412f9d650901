"""The requests that the features' views answer."""

from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.engine.registry import views
from tiebreak.lsp import completions, offers, snippets, symbols
from tiebreak.lsp.code_actions import consent, fixes
from tiebreak.lsp.edits import workspace_edit
from tiebreak.lsp.inquiry import Inquiry, joined, spot_of
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.tree import as_command
from tiebreak.outcome import ActionError


def register(server: Server) -> None:
    def answer(
        method: str,
        respond: Callable[[Inquiry], object],
        asked: Sequence[ModuleType],
        options: object = None,
    ) -> None:
        @server.feature(method, options)
        def handle(params: Any) -> object:
            spot = spot_of(server, params)
            return respond(Inquiry(server, spot, params, asked)) if spot else None

    answer(types.TEXT_DOCUMENT_HOVER, _hover, views(lambda each: each.hovers))
    answer(types.TEXT_DOCUMENT_DEFINITION, _places, views(lambda each: each.definitions))
    answer(types.TEXT_DOCUMENT_REFERENCES, _references, views(lambda each: each.references))
    answer(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, _highlights, views(lambda each: each.highlights))
    renaming = views(lambda each: each.renames)
    answer(types.TEXT_DOCUMENT_PREPARE_RENAME, _renamable, renaming)
    answer(
        types.TEXT_DOCUMENT_RENAME, _rename, renaming, types.RenameOptions(prepare_provider=True)
    )
    outlining = views(lambda each: each.symbols)
    answer(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, symbols.outline, outlining, symbols.OPTIONS)
    offering = [consent, fixes, *views(lambda each: each.offers)]
    answer(types.TEXT_DOCUMENT_CODE_ACTION, offers.code_actions, offering, offers.OPTIONS)
    completing = [snippets, *views(lambda each: each.completions)]
    triggers = completions.options_for(completing)
    answer(types.TEXT_DOCUMENT_COMPLETION, completions.items, completing, triggers)
    with_lenses = views(lambda each: each.lenses)

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        server.refresh()
        if not (server.options.code_lens and server.projects.is_open(params.text_document.uri)):
            return []
        project, path = server.projects.locate(params.text_document.uri)
        ruler = project.ruler(path)
        return [
            types.CodeLens(range_of(ruler, at), types.Command(**as_command(project, path, offer)))
            for at, offer in joined(with_lenses, lambda view: view.lenses(project, path))
        ]


def _hover(inquiry: Inquiry) -> types.Hover | None:
    cards = inquiry.gather(lambda view: view.cards(inquiry.spot))
    if not cards:
        return None
    text, at = "\n\n---\n\n".join(card.markdown for card in cards), cards[0].at
    words = inquiry.range_of(at) if inquiry.spot.touches(at) else None
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), words)


def _places(inquiry: Inquiry, *options: bool) -> list[types.Location]:
    found = inquiry.gather(lambda view: view.locations(inquiry.spot, *options))
    uri_of = inquiry.spot.project.uri_of
    return [types.Location(uri_of(at.path), inquiry.range_of(at)) for at in dict.fromkeys(found)]


def _references(inquiry: Inquiry) -> list[types.Location]:
    return _places(inquiry, inquiry.params.context.include_declaration)


def _highlights(inquiry: Inquiry) -> list[types.DocumentHighlight] | None:
    """With nothing, the editor asks another server, or marks the word itself."""
    return [types.DocumentHighlight(each.range) for each in _places(inquiry)] or None


def _renamable(inquiry: Inquiry) -> types.Range | None:
    """Where no feature can rename, it gives nothing, so that another server is asked."""
    places = inquiry.gather(lambda view: filter(None, [view.place(inquiry.spot)]))
    return inquiry.range_of(places[0]) if places else None


def _rename(inquiry: Inquiry) -> types.WorkspaceEdit | None:
    server, spot = inquiry.server, inquiry.spot
    outcomes = (view.rename(spot, inquiry.params.new_name) for view in inquiry.views)
    try:
        outcome = next(filter(None, outcomes), None)
    except ActionError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from error
    if outcome is None:
        return None
    if outcome.message:
        server.tell(outcome.message)
    doubtful = outcome.doubtful if server.shows_previews else ()
    return workspace_edit(server, spot.project, outcome.edits, doubtful)
