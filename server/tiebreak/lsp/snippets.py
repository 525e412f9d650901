"""The VS Code extension's snippets, for every other editor."""

import json
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from tiebreak.session.spot import Spot
from tiebreak.session.views import Completion

_PACKAGE = Path(__file__).parents[1]


def completions(spot: Spot) -> Iterator[Completion]:
    """Only for a word that starts its line, so that they stay out of the way of prose."""
    typed = spot.typed_before.lstrip()
    for snippet in _snippets().values():
        matching = (each for each in snippet["prefix"] if each.lower().startswith(typed.lower()))
        if prefix := next(matching, None):
            text, detail = _dated("\n".join(snippet["body"])), snippet["description"]
            yield Completion(prefix, "Snippet", detail, 0, text, len(typed), snippet_for=prefix)


@cache
def _snippets() -> dict[str, Any]:
    # A wheel holds them in the package, and a checkout at its top.
    files = (folder / "snippets/markdown.json" for folder in (_PACKAGE, _PACKAGE.parents[1]))
    found: dict[str, Any] = json.loads(next(filter(Path.exists, files)).read_bytes())
    return found


def _dated(body: str) -> str:
    """These variables are VS Code's own, and not the protocol's."""
    return body.replace("$CURRENT_YEAR-$CURRENT_MONTH-$CURRENT_DATE", date.today().isoformat())
