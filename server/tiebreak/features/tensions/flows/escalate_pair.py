"""Escalate a pair as a CON-NNN record. It asks how to treat the tension, and offers no side."""

from tiebreak.documents.document import Document
from tiebreak.documents.markers import Key, Marker, markers_in
from tiebreak.features.decisions.flows.numbering import next_number
from tiebreak.features.decisions.flows.workflow import (
    timestamp,
    warnings_from_entering,
    workflow_to_enter,
)
from tiebreak.features.decisions.parser.record import Record, number_of, read_record, record_id
from tiebreak.features.decisions.store import record_path, records_of
from tiebreak.features.tensions.flows.pairs import Named, find_pair, with_fields
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.pairs import RECORD, TOPIC, Pair
from tiebreak.features.tensions.store import borrowed_in
from tiebreak.findings import Location
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.document_edits import document_at
from tiebreak.text.escaping import one_line, shortened
from tiebreak.workspace import writer
from tiebreak.workspace.templates import Markdown, render
from tiebreak.workspace.workspace import Workspace

_MAX_TOPIC = 80


def record_on(workspace: Workspace, report: Document, pair: Pair) -> Record | None:
    """The record that the pair links to or, if that link was never saved, one that names it."""
    records = [record for record in records_of(workspace) if record.pair]
    number = None if pair in borrowed_in(workspace, report) else number_of(pair.entry.text(RECORD))
    about = (
        record
        for record in records
        for marker in markers_in(record.document.source.text, "conflict")
        if _about(report, pair).items() <= marker.attributes.items()
    )
    linked = (record for record in records if record.number == number)
    return next(linked, None) or next(about, None)


def escalate_pair(workspace: Workspace, named: Named, summary: str = "") -> Outcome:
    """Writes the record, state and log. The edit links the record. Safe to repeat."""
    document = document_at(workspace, named.path)
    pair = find_pair(document, named)
    if not (pair.entry.id and all(pair.entry.papers)):
        raise ActionError("Give the pair its id and both papers first.")
    if pair.entry.state == "clear":
        raise ActionError(f"{pair.entry.id} is {pair.entry.assessment}, so it is no tension.")
    if record_on(workspace, document, pair) is None:
        workflow_to_enter(workspace)  # before the lock, so that a refusal leaves no trace
    with writer.locked(workspace.root):
        earlier = record_on(workspace, document, pair)
        record = earlier or _write(workspace, document, pair, one_line(summary))
        warnings = warnings_from_entering(workspace, record)
    return Outcome(
        f"{pair.entry.id} is {'already ' if earlier else ''}escalated as {record.id}.",
        with_fields(document, named, [(RECORD, record.id)]),
        Location(record.path, 1, 1, 1, 1),
        warnings=(*warnings,),
    )


def _about(report: Document, pair: Pair) -> dict[str, str]:
    return {"pair": pair.entry.id, "papers": " ".join(pair.entry.couple), "file": report.path}


def _write(workspace: Workspace, document: Document, pair: Pair, summary: str) -> Record:
    entry, workflow = pair.entry, workflow_to_enter(workspace)
    # A link to a record that is gone must not come to mean this one.
    linked = (number_of(each.entry.text(RECORD)) or 0 for each in document.collect(pairs))
    name = record_id(max(next_number(workspace), max(linked) + 1))
    path = record_path(workspace, f"{name}.md")
    topic = shortened(entry.text(TOPIC) or " and ".join(entry.papers), _MAX_TOPIC)
    dossier = next((layout.name for layout in workspace.layouts_of(document.path)), "")
    key = Key(f"Tension {entry.id}: {topic}", (), dossier)
    text = render(
        "tensions/pair_record.md",
        id=name,
        here=path,
        title=key.subject,
        marker=Markdown(Marker("conflict", key, _about(document, pair)).written),
        now=timestamp(),
        workflow=workflow,
        summary=summary,
        entry=entry,
        at=pair.lines(document),
    )
    writer.create(workspace.root, path, text)
    return read_record(Document(path, text))
