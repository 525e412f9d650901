"""From a record, or its id, to the plans: each citation, and the passages in dispute."""

from collections.abc import Iterator

from tiebreak.features.decisions.parser.citations import citations_of
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.store import record_at
from tiebreak.features.decisions.views.record_ids import cited_at
from tiebreak.findings import Location
from tiebreak.session.spot import Spot

RANK = 20


def locations(spot: Spot, include_declaration: bool) -> Iterator[Location]:
    own = record_at(spot.project.workspace, spot.path)
    for record in [record for _, record in cited_at(spot)] or ([own] if own else []):
        if include_declaration:
            yield record.title_at
        yield from _in_plans(spot, record)


def _in_plans(spot: Spot, record: Record) -> Iterator[Location]:
    workspace = spot.project.workspace
    for layout in workspace.layouts_under():
        texts = (workspace.files.content(path) for path in layout.paths)
        may_cite = any(isinstance(text, str) and "CON-" in text for text in texts)
        if may_cite or record.key.dossier in ("", layout.name):
            analysis = spot.project.analyses.get(layout) or workspace.analyse(layout)
            cited = (
                each for each in citations_of(analysis.dossier) if each.number == record.number
            )
            yield from (each.place(analysis.dossier) for each in cited)
            for finding in (*analysis.findings, *analysis.settled):
                if finding.conflict and finding.record == record.id:
                    yield from finding.conflict.locations
