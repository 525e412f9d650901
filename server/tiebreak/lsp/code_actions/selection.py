"""Asking about selected text in which no conflict is known."""

from collections.abc import Iterator

from lsprotocol import types

from tiebreak.lsp.code_actions import offered
from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 90
TITLE = "Ask a model about this selection…"
_MIN_CHARACTERS = 20  # a selected word is being edited, and needs no light bulb


def actions(spot: Spot) -> Iterator[types.CodeAction]:
    (first, start), (last, end) = spot.start, spot.end
    if first == last and end - start < _MIN_CHARACTERS:
        return
    if spot.project.workspace.layouts_of(spot.path) and not spot.findings_near():
        yield from offered(spot, [Offer(TITLE, "askSelection", (first, last - (end == 1)))])
