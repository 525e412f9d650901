"""Every place of an id, of a name in any spelling, or of a value for the same subject."""

from tiebreak.engine.dispute import place_of
from tiebreak.features.subjects.ids import uses_of
from tiebreak.features.subjects.views.cursor import OnId, OnName, cursor_at
from tiebreak.findings import Location
from tiebreak.language.spellings import Name
from tiebreak.language.ties import Tie
from tiebreak.session.spot import Spot


def locations(spot: Spot, include_declaration: bool) -> list[Location]:
    if (cursor := cursor_at(spot)) is None:
        return []
    left_out = [] if include_declaration else cursor.definitions
    return [at for at in places_of(cursor, spot, everywhere=True) if at not in left_out]


def places_of(cursor: OnId | OnName, spot: Spot, *, everywhere: bool) -> list[Location]:
    if isinstance(cursor, OnId):
        documents = cursor.citing(spot.project.workspace) if everywhere else [spot.document]
        return [
            d.locate(s.section, s.start, s.end) for d in documents for s in uses_of(cursor.key, [d])
        ]
    is_a_name = isinstance(cursor.claim, Name)
    others = (each.value for each in cursor.others() if each.tie >= Tie.LIKELY or is_a_name)
    places = sorted((cursor.at, *(place_of(cursor.dossier, each) for each in others)))
    return [at for at in places if everywhere or at.path == spot.path]
