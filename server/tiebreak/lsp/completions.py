"""The views' completions, as the protocol's."""

from collections.abc import Iterable, Iterator
from types import ModuleType

from lsprotocol import types

from tiebreak.findings import Location
from tiebreak.lsp.inquiry import Inquiry


def options_for(views: Iterable[ModuleType]) -> types.CompletionOptions:
    return types.CompletionOptions(sorted({each for view in views for each in _triggers_of(view)}))


def _triggers_of(view: ModuleType) -> Iterable[str]:
    """The characters at which it is asked unprompted. No other view is then."""
    return getattr(view, "TRIGGERS", ())


def items(inquiry: Inquiry) -> list[types.CompletionItem]:
    server, context = inquiry.server, inquiry.params.context
    trigger = context.trigger_character if context else None

    def own(view: ModuleType) -> Iterable[types.CompletionItem]:
        return _items_of(inquiry, view) if not trigger or trigger in _triggers_of(view) else ()

    found = inquiry.gather(own)
    if not server.options.snippets:
        found = [item for item in found if item.kind != types.CompletionItemKind.Snippet]
    if server.client_can("text_document.completion.completion_item.snippet_support"):
        return found
    return [item for item in found if item.insert_text_format != types.InsertTextFormat.Snippet]


def _items_of(inquiry: Inquiry, view: ModuleType) -> Iterator[types.CompletionItem]:
    line, column = inquiry.spot.start
    for each in view.completions(inquiry.spot):
        # It names the characters that it replaces, since editors disagree on where a word begins.
        at = Location(inquiry.spot.path, line, column - each.before, line, column + each.after)
        is_a_block = each.kind == "Snippet"
        yield types.CompletionItem(
            each.label,
            kind=types.CompletionItemKind[each.kind],
            detail=each.detail or None,
            sort_text=None if is_a_block else f"{each.rank:04}",
            filter_text=each.snippet_for or each.label,
            insert_text_format=types.InsertTextFormat.Snippet if each.snippet_for else None,
            insert_text_mode=types.InsertTextMode.AdjustIndentation if is_a_block else None,
            text_edit=types.TextEdit(inquiry.range_of(at), each.text),
        )
