"""The references in the cursor's own file."""

from tiebreak.features.subjects.views.cursor import cursor_at
from tiebreak.features.subjects.views.references import places_of
from tiebreak.findings import Location
from tiebreak.session.spot import Spot


def locations(spot: Spot) -> list[Location]:
    cursor = cursor_at(spot)
    return places_of(cursor, spot, everywhere=False) if cursor else []
