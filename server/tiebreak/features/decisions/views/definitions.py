"""From a record's id to the record."""

from tiebreak.features.decisions.views.cursor import cited_at
from tiebreak.findings import Location
from tiebreak.session.spot import Spot

RANK = 20


def locations(spot: Spot) -> list[Location]:
    return [record.title_at for _, record in cited_at(spot)]
