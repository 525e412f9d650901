"""Asking about selected text in which no conflict is known, and about a folder's reports."""

from collections.abc import Iterator

from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 90
_MIN_CHARACTERS = 20  # a selected word is being edited, and needs no light bulb


def offers(spot: Spot) -> Iterator[Offer]:
    (first, start), (last, end) = spot.start, spot.end
    is_long = first != last or end - start >= _MIN_CHARACTERS
    if is_long and spot.project.workspace.layouts_of(spot.path) and not spot.findings_near():
        yield Offer("Ask a model about this selection…", "askSelection", (first, last - (end == 1)))
    if spot.is_at_the_top:
        title = "Request a tiebreaker between this folder's reports…"
        yield Offer(title, "askFolder", rank=96, is_on_whole=True)
