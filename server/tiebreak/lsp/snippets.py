"""The VS Code extension's snippets, for every other editor."""

import json
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from lsprotocol import types

from tiebreak.lsp.completions import replacing
from tiebreak.session.spot import Spot

_PACKAGE = Path(__file__).parents[2]


def items(spot: Spot) -> Iterator[types.CompletionItem]:
    """Only for a word that starts its line, so that they stay out of the way of prose."""
    typed = spot.typed_before.lstrip()
    for snippet in _snippets().values():
        matching = (each for each in snippet["prefix"] if each.lower().startswith(typed.lower()))
        if prefix := next(matching, None):
            yield types.CompletionItem(
                prefix,
                kind=types.CompletionItemKind.Snippet,
                detail=snippet["description"],
                insert_text_format=types.InsertTextFormat.Snippet,
                insert_text_mode=types.InsertTextMode.AdjustIndentation,
                text_edit=replacing(spot, len(typed), _dated("\n".join(snippet["body"]))),
            )


@cache
def _snippets() -> dict[str, Any]:
    # A wheel holds them in the package, and a checkout at its top.
    files = (folder / "snippets/markdown.json" for folder in (_PACKAGE, _PACKAGE.parents[1]))
    found: dict[str, Any] = json.loads(next(filter(Path.exists, files)).read_bytes())
    return found


def _dated(body: str) -> str:
    """These variables are VS Code's own, and not the protocol's."""
    return body.replace("$CURRENT_YEAR-$CURRENT_MONTH-$CURRENT_DATE", date.today().isoformat())
