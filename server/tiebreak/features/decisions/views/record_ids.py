"""A record's id under the cursor: its hover, and the way to the record."""

from collections.abc import Iterator
from string import ascii_uppercase

from tiebreak.features.decisions.parser.citations import citations_of, ids_in
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.store import RECORDS, record_at, records_of
from tiebreak.findings import Location
from tiebreak.session.spot import Spot
from tiebreak.session.views import Card, words

RANK = 20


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


def locations(spot: Spot) -> list[Location]:
    return [record.title_at for _, record in cited_at(spot)]


def cards(spot: Spot) -> Iterator[Card]:
    for at, record in cited_at(spot):
        yield Card(at, "\n\n".join(_paragraphs(record)))


def _paragraphs(record: Record) -> Iterator[str]:
    since = f" since {words(record.date.partition('T')[0])}" if record.date else ""
    status = "resolved" if record.is_decided else f"open{since}"
    yield f"**{record.id}** {words(record.title)} · {status}"
    if record.summary != record.title:
        yield words(record.summary)
    for letter, value in zip(ascii_uppercase, record.key.values, strict=False):
        if value:
            yield f"**{letter}.** {words(value)}"
    if record.is_decided:
        yield f"**Decision**: {words(record.decision)}"
        for label in ("Rationale", "Decided by"):
            if value := record.filled(label.lower()):
                yield f"**{label}**: {words(value)}"
