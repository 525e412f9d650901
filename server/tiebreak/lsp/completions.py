"""Joins what the modules in `completions`, and the features, offer."""

from collections.abc import Iterable
from functools import partial
from types import ModuleType

from lsprotocol import types

from tiebreak.engine.registry import views
from tiebreak.lsp import completions
from tiebreak.lsp.completions import as_items
from tiebreak.lsp.parts import joined, modules_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import spot_at
from tiebreak.session.spot import Spot


def register(server: Server) -> None:
    completing = views(lambda each: each.completions)
    providers = [*modules_of(completions), *completing]
    # A module's `TRIGGERS` are characters at which it is asked unprompted. No other one is then.
    triggers = {provider: getattr(provider, "TRIGGERS", ()) for provider in providers}
    options = types.CompletionOptions(sorted({each for own in triggers.values() for each in own}))

    def items_of(spot: Spot, each: ModuleType) -> Iterable[types.CompletionItem]:
        return as_items(spot, each.completions(spot)) if each in completing else each.items(spot)

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, options)
    def completion(params: types.CompletionParams) -> list[types.CompletionItem]:
        spot = spot_at(server, params.text_document.uri, params.position, params.position)
        if spot is None:
            return []
        trigger = params.context.trigger_character if params.context else None
        asked = (each for each in providers if not trigger or trigger in triggers[each])
        items = joined(asked, partial(items_of, spot))
        if not server.options.snippets:
            items = [item for item in items if item.kind != types.CompletionItemKind.Snippet]
        if server.client_can("text_document.completion.completion_item.snippet_support"):
            return items
        return [item for item in items if item.insert_text_format != types.InsertTextFormat.Snippet]
