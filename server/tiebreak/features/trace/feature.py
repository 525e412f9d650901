"""What this feature hands the engine and the front ends."""

from collections.abc import Iterable

from tiebreak.documents.grouping import Layout
from tiebreak.engine.feature import Companions, Feature, Views
from tiebreak.engine.reader import Reader
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.trace.parser.changes import (
    deltas,
    files_overlapping,
    layouts_overlapping,
    overlaps,
)
from tiebreak.features.trace.parser.numbers import ended_records, namesakes, same_numbers
from tiebreak.features.trace.parser.sprints import is_sprint_status, sprint_files
from tiebreak.features.trace.rules.unknown_reference import earlier_documents
from tiebreak.findings import Finding

_CHANGED = "trace/changed"
_VAGUER = ("tasks/unknown-reference", "conflict/stale")


def _said_once(_snapshot: Snapshot, findings: list[Finding]) -> list[Finding]:
    """A task whose requirement was changed or removed needs no vaguer finding beside that."""
    said = {(at.path, at.line) for x in findings if x.rule == _CHANGED for at in x.locations}
    return [
        each
        for each in findings
        if not (said and each.rule in _VAGUER and not each.fixes)
        or not said.issuperset((at.path, at.line) for at in each.locations)
    ]


def _outside(reader: Reader, layout: Layout) -> Iterable[str]:
    return *files_overlapping(reader, layout), *namesakes(reader, layout)


FEATURE = Feature(
    rules=f"{__package__}.rules",
    families=("trace", "tasks"),
    revise=_said_once,
    inputs=(earlier_documents, deltas, overlaps, same_numbers, ended_records),
    companions=Companions(is_sprint_status, sprint_files),
    outside=_outside,
    visitors=layouts_overlapping,
    views=Views(hovers=f"{__package__}.views.hovers", status=f"{__package__}.views.status"),
    rules_on_edits=(_CHANGED,),
)
