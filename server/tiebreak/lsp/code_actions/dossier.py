"""On a document's first line: what an editor with a palette offers there."""

from collections.abc import Iterator

from lsprotocol import types

from tiebreak.lsp.code_actions import command
from tiebreak.session.spot import Spot

RANK = 95
_TITLES = {
    "review": "Review this dossier with a model…",
    "askFolder": "Request a tiebreaker between this folder's reports…",
    "showFiles": "Show which files a review would send",
}


def actions(spot: Spot) -> Iterator[types.CodeAction]:
    is_at_the_top = spot.end <= (1, spot.start[1] + 1)  # some editors always select a character
    if is_at_the_top and spot.project.workspace.layouts_of(spot.path):
        for name, title in _TITLES.items():
            run = command(title, name, spot)
            yield types.CodeAction(title, types.CodeActionKind.Source, command=run)
