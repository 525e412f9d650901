"""Joins what the modules in `completions` offer."""

from lsprotocol import types

from tiebreak.lsp import completions
from tiebreak.lsp.parts import joined, modules_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import spot_at


def register(server: Server) -> None:
    providers = modules_of(completions)
    # A module's `TRIGGERS` are characters at which it is asked unprompted. No other one is then.
    triggers = {provider: getattr(provider, "TRIGGERS", ()) for provider in providers}
    options = types.CompletionOptions(sorted({each for own in triggers.values() for each in own}))

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, options)
    def completion(params: types.CompletionParams) -> list[types.CompletionItem]:
        spot = spot_at(server, params.text_document.uri, params.position, params.position)
        if spot is None:
            return []
        trigger = params.context.trigger_character if params.context else None
        asked = (each for each in providers if not trigger or trigger in triggers[each])
        items: list[types.CompletionItem] = joined(asked, lambda each: each.items(spot))
        if not server.options.snippets:
            items = [item for item in items if item.kind != types.CompletionItemKind.Snippet]
        if server.client_can("text_document.completion.completion_item.snippet_support"):
            return items
        return [item for item in items if item.insert_text_format != types.InsertTextFormat.Snippet]
