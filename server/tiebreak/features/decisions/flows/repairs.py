"""Repairs to records: finish an interrupted run, give a twin its own number, write a lost one."""

import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import Key
from tiebreak.features.decisions.flows.lookup import find_conflict, find_record
from tiebreak.features.decisions.flows.numbering import next_number
from tiebreak.features.decisions.flows.plan_lines import dossier_of, plan_edits
from tiebreak.features.decisions.flows.record_text import Draft, draft_of, drafted_record
from tiebreak.features.decisions.flows.sides import Side
from tiebreak.features.decisions.flows.workflow import (
    check_workflow_files,
    sound_ledger,
    synchronise,
)
from tiebreak.features.decisions.parser.citations import citations_of
from tiebreak.features.decisions.parser.entry import entries_in
from tiebreak.features.decisions.parser.merged import parted
from tiebreak.features.decisions.parser.record import Record, number_of, read_record, record_id
from tiebreak.features.decisions.parser.workflow import STATE, with_values
from tiebreak.features.decisions.store import folder_of, record_path
from tiebreak.findings import Edit, Location
from tiebreak.language.sameness import stems
from tiebreak.outcome import ActionError, Outcome
from tiebreak.workspace import writer
from tiebreak.workspace.file_text import read_text
from tiebreak.workspace.templates import link
from tiebreak.workspace.workspace import Workspace


def mend_record(workspace: Workspace, path: str) -> Outcome:
    """Brings the state and log into line with a record. The edits do so for its dossier."""
    with writer.locked(workspace.root):
        record = find_record(workspace, path)
        synchronise(workspace, record)
        is_stated = record.has_marker and dossier_of(workspace, record)
        edits = plan_edits(workspace, record) if is_stated else []
    return Outcome(f"Brought the other files into line with {record.id}.", (*edits,))


def renumber_record(workspace: Workspace, path: str) -> Outcome:
    """Moves a record and its state entry to the next number. The edits change the links to it.

    Of two records in one file, the second is moved.
    """
    root = workspace.root
    with writer.locked(root):
        old, ledger = find_record(workspace, path), sound_ledger(workspace)
        if read_text(root / path, path) != old.document.source.raw:
            raise ActionError(f"Save {posixpath.basename(path)} first: it will be renamed.")
        name = record_id(next_number(workspace))
        new_path = record_path(workspace, f"{name}.md")
        if ledger.workflow and ledger.is_in_workflow(old):
            check_workflow_files(workspace)
        if parts := parted(old):
            old = read_record(Document(path, parts[1]))
            writer.writable(root, path)
            writer.create(root, new_path, parts[1])
            writer.replace(root, path, parts[0])
            analysis = dossier_of(workspace, find_record(workspace, new_path))
        else:
            analysis = dossier_of(workspace, old)
            writer.move(root, path, new_path)
        edits = list(_relinked(analysis.dossier, old, name, new_path)) if analysis else []
        titles = (Edit(replace(at, path=new_path), name) for at in old.titled[:1])
        writer.save_edits(root, titles)
        listed = ledger.listed(old.number)
        own = [each for each in listed if each.summary == old.summary] or listed[1:]
        if own and ledger.workflow:
            writer.replace(root, STATE, with_values(ledger.workflow.text, own[-1], {"id": name}))
        synchronise(workspace, find_record(workspace, new_path))
    message = f"{old.title or old.id} is now {name}. Check any mention of it that is no link."
    return Outcome(message, (*edits,), Location(new_path, 1, 1, 1, 1))


def restore_record(workspace: Workspace, name: str, cited_in: str) -> Outcome:
    """Writes a missing record from what the plan and the state file still say of it."""
    with writer.locked(workspace.root):
        ledger, number = sound_ledger(workspace), number_of(name)
        if number is None or number in folder_of(workspace).numbers:
            raise ActionError(f"{name} is not a missing record.")
        listed = ledger.listed(number)
        summary = next((each.summary for each in listed if each.summary), "")
        draft = _remembered(workspace, number, cited_in, summary)
        decision = draft.decision or next((each.decision for each in listed), "")
        draft = replace(draft, decision=decision)
        record = drafted_record(workspace, number, draft, ledger.workflow)
        writer.create(workspace.root, record.path, record.document.source.raw)
        if not listed:
            synchronise(workspace, record)
    return Outcome(f"Wrote {name} anew.", show=Location(record.path, 1, 1, 1, 1))


def _remembered(workspace: Workspace, number: int, path: str, summary: str) -> Draft:
    layouts = workspace.layouts_under() if path == STATE else workspace.layouts_of(path)
    for layout in layouts:
        entries = workspace.analyse(layout).dossier.collect(entries_in)
        if entry := next((each for each in entries if number in each.records), None):
            key = replace(entry.key, dossier=layout.name)
            target = {"path": entry.section.path, "dossier": layout.name, "subject": key.subject}
            try:
                found = find_conflict(workspace, {**target, "values": key.values})
                draft = draft_of(found, summary)
            except ActionError:
                draft = Draft(key, summary or key.subject)
                draft = replace(draft, sides=[*map(Side, key.values)] or draft.sides)
            return replace(draft, decision=entry.decision)
    dossier = layouts[0].name if layouts and path != STATE else ""
    title = summary or f"The conflict cited in {posixpath.basename(path)}"
    return Draft(Key(title, (), dossier), title)


def _relinked(dossier: Dossier, record: Record, name: str, path: str) -> Iterator[Edit]:
    """Twins began with one file name, so an entry's subject says more than its link does."""
    for citation in citations_of(dossier):
        section, (start, end) = citation.section, citation.span
        subjects = [stems(entry.key.subject) for entry in entries_in(section)]
        is_linked = posixpath.basename(citation.link) == posixpath.basename(record.path)
        is_its = stems(record.key.subject) in subjects if subjects else is_linked
        tail = f"]({citation.link})"
        is_plain = section.text[start - 1] == "[" and section.text.startswith(tail, end)
        if citation.number == record.number and is_its and is_plain:
            at = dossier.by_path[section.path].locate(section, start - 1, end + len(tail))
            yield Edit(at, link(path, section.path, name))
