"""Where an id is set out, or a name is described or given its value."""

from tiebreak.features.subjects.views.cursor import cursor_at
from tiebreak.findings import Location
from tiebreak.session.spot import Spot


def locations(spot: Spot) -> list[Location]:
    cursor = cursor_at(spot)
    return cursor.definitions if cursor else []
