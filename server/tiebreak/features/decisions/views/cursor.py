"""The records that the id under the cursor names."""

from tiebreak.features.decisions.parser.citations import citations_of, ids_in
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.store import RECORDS, record_at, records_of
from tiebreak.findings import Location
from tiebreak.session.spot import Spot


def cited_at(spot: Spot) -> list[tuple[Location, Record]]:
    document = spot.document
    section = document.section_at(spot.start[0])
    analyses = spot.project.analyses.values()
    # Records cite each other, and a record's own title is no constraint's definition.
    dossiers = [
        a.dossier
        for a in analyses
        if spot.path in a.dossier.by_path and a.layout.dialect != RECORDS
    ]
    is_record = record_at(spot.project.workspace, spot.path) is not None
    return [
        (at, record)
        for citation in (ids_in(section) if section else ())
        if spot.touches(at := document.locate(citation.section, *citation.span))
        if is_record or not citation.is_definition
        if not dossiers or any(citation in citations_of(dossier) for dossier in dossiers)
        for record in records_of(spot.project.workspace)
        if record.number == citation.number
    ]
