"""On a document's first line: what an editor with a palette offers there."""

from collections.abc import Iterator

from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 95


def offers(spot: Spot) -> Iterator[Offer]:
    if spot.is_at_the_top:
        yield Offer("Review this dossier with a model…", "review", is_on_whole=True)
        yield Offer("Keep this workspace reviewed…", "keepReviewed", rank=96, is_on_whole=True)
        yield Offer("Show which files a review would send", "showFiles", rank=97, is_on_whole=True)
