"""From a record's id to the record."""

from tiebreak.findings import Location
from tiebreak.lsp.citations import cited_at
from tiebreak.session.spot import Spot


def locations(spot: Spot) -> list[Location]:
    return [record.title_at for _, record in cited_at(spot)]
