"""A weighted total's sum, and a conclusion's gate."""

from collections.abc import Iterator

from tiebreak.lsp.hovers import Card
from tiebreak.lsp.mediated import case_of
from tiebreak.lsp.spot import Spot


def cards(spot: Spot) -> Iterator[Card]:
    if case := case_of(spot.project, spot.path):
        from tiebreak.features.mediation.flows.explaining import explanations

        yield from (Card(at, text) for at, text in explanations(case) if spot.touches(at))
