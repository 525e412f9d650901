"""One module a source of completions. Each has `items(spot)`, and is found by being here."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from tiebreak.findings import Location
from tiebreak.lsp.places import range_of
from tiebreak.session.spot import Spot
from tiebreak.session.views import Completion


def replacing(spot: Spot, before: int, text: str, after: int = 0) -> types.TextEdit:
    """Replaces characters around the cursor, since editors disagree on where a word begins."""
    line, column = spot.start
    at = Location(spot.path, line, column - before, line, column + after)
    return types.TextEdit(range_of(spot.project.ruler(spot.path), at), text)


def as_items(spot: Spot, completions: Iterable[Completion]) -> Iterator[types.CompletionItem]:
    for each in completions:
        yield types.CompletionItem(
            each.label,
            kind=types.CompletionItemKind[each.kind],
            detail=each.detail or None,
            sort_text=f"{each.rank:04}",
            filter_text=each.snippet_for or each.label,
            insert_text_format=types.InsertTextFormat.Snippet if each.snippet_for else None,
            text_edit=replacing(spot, each.before, each.text, each.after),
        )
