"""A weighted total's sum, and a conclusion's gate."""

from collections.abc import Iterator

from tiebreak.features.mediation.views.open_case import case_of
from tiebreak.session.spot import Spot
from tiebreak.session.views import Card


def cards(spot: Spot) -> Iterator[Card]:
    if case := case_of(spot.project, spot.path):
        from tiebreak.features.mediation.views.explanations import explanations

        yield from (Card(at, text) for at, text in explanations(case) if spot.touches(at))
