"""Escalate a conflict as a CON-NNN record."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import Key
from tiebreak.engine.identity import Fit
from tiebreak.features.decisions.flows.insertion import blank_entry
from tiebreak.features.decisions.flows.lookup import Found, find_conflict, refuse_if_settled
from tiebreak.features.decisions.flows.numbering import next_number
from tiebreak.features.decisions.flows.plan_lines import link_line, plan_edits
from tiebreak.features.decisions.flows.record_text import (
    Draft,
    after_edits,
    draft_of,
    drafted_record,
    presented,
)
from tiebreak.features.decisions.flows.section import add_to_entry, place_for
from tiebreak.features.decisions.flows.sides import Side
from tiebreak.features.decisions.flows.workflow import warnings_from_entering, workflow_to_enter
from tiebreak.features.decisions.parser.entry import entries_in
from tiebreak.features.decisions.parser.record import Record, as_read
from tiebreak.features.decisions.states.blocked_tasks import stakes_in
from tiebreak.features.decisions.store import records_of
from tiebreak.findings import Edit, Location, Passage
from tiebreak.outcome import ActionError, Outcome
from tiebreak.text.escaping import one_line, shortened
from tiebreak.workspace import writer
from tiebreak.workspace.workspace import Workspace

MAX_TITLE = 80
MAX_QUOTE = 1200


def escalate(workspace: Workspace, target: Mapping[str, object], summary: str = "") -> Outcome:
    """Writes the record, state and log. The edits link the record, and `show` opens it.

    Safe to repeat: the same record is shown, and whatever is missing is added. Records change
    the states of findings, so analyse again afterwards.
    """
    found = find_conflict(workspace, target)
    with _showing(draft_of(found, summary)):
        if not found.stored.record:
            refuse_if_settled(found)
            workflow_to_enter(workspace)  # before the lock too, so that a refusal leaves no trace
        with writer.locked(workspace.root):
            found = find_conflict(workspace, target)
            draft, dossier = draft_of(found, summary), found.analysis.dossier
            own = [entry for entry, _ in found.stored.entries]
            # Another conflict's link to a record that is gone must not come to mean this one.
            taken = [n for e in dossier.collect(entries_in) if e not in own for n in e.records]
            return _escalate(
                workspace, draft, found.stored.record, taken, lambda r: _link(workspace, found, r)
            )


def escalate_in_words(workspace: Workspace, summary: str, at: Location | None = None) -> Outcome:
    """For a conflict that no rule found. `at` is a passage of it, or a place in its dossier."""
    layouts = workspace.layouts_of(at.path) if at else []
    dossier = workspace.analyse(layouts[0]).dossier if layouts else None
    draft = _draft_from(one_line(summary or (at.quote if at else "")), at, dossier)
    with _showing(draft):
        if not _open_record_on(workspace, draft):
            workflow_to_enter(workspace)
        with writer.locked(workspace.root):
            taken = [n for e in dossier.collect(entries_in) for n in e.records] if dossier else []
            return _escalate(
                workspace,
                draft,
                _open_record_on(workspace, draft),
                taken,
                lambda record: plan_edits(workspace, record, at.path) if at and dossier else [],
            )


def _escalate(
    workspace: Workspace,
    draft: Draft,
    earlier: Record | None,
    taken: list[int],
    link: Callable[[Record], list[Edit]],
) -> Outcome:
    number = max([next_number(workspace), *(each + 1 for each in taken)])
    workflow = None if earlier else workflow_to_enter(workspace)
    warnings, edits = [], []
    try:
        edits = link(earlier or drafted_record(workspace, number, draft, workflow))
    except ActionError as error:
        warnings.append(str(error))
    draft = after_edits(draft, edits)
    record = earlier or drafted_record(workspace, number, draft, workflow)
    if not earlier:
        writer.create(workspace.root, record.path, record.document.source.raw)
    if not record.says_resolved:
        warnings += warnings_from_entering(workspace, record)
    return Outcome(
        f"{'Already escalated' if earlier else 'Escalated'} as {record.id}.",
        (*edits,),
        Location(record.path, 1, 1, 1, 1),
        "" if record.is_decided else presented(draft, record),
        (*warnings,),
    )


@contextmanager
def _showing(draft: Draft) -> Iterator[None]:
    """Whatever fails, the user still gets to see the conflict."""
    try:
        yield
    except ActionError as error:
        raise ActionError(str(error), presented(draft)) from error


def _draft_from(summary: str, at: Location | None, dossier: Dossier | None) -> Draft:
    if not summary:
        raise ActionError("Say what the conflict is about.")
    title = shortened(summary.rstrip(".") or summary, MAX_TITLE)
    draft = Draft(Key(title, (), dossier.name if dossier else ""), summary)
    quoted = [at] if at and at.quote.strip() else []
    for place in quoted:
        passage = Passage(place, shortened(one_line(place.quote), MAX_QUOTE), "")
        draft = replace(draft, sides=(Side("", (passage,)), Side()))
    return replace(draft, stakes=stakes_in(draft.key, quoted, dossier)) if dossier else draft


def _open_record_on(workspace: Workspace, draft: Draft) -> Record | None:
    def said(key: Key, summary: str) -> tuple[str, str]:
        return key.dossier, summary.casefold().rstrip(".")

    waiting = (record for record in records_of(workspace) if not record.is_decided)
    wanted = said(draft.key, as_read(draft.summary))
    return next((each for each in waiting if said(each.key, each.summary) == wanted), None)


def _link(workspace: Workspace, found: Found, record: Record) -> list[Edit]:
    place = place_for(workspace, found)
    entry = place.entry
    if entry and record.number in entry.records:
        return []
    line = link_line(record, place.path)
    if entry and (entry, Fit.CHANGED) not in found.stored.entries:
        return [add_to_entry(place, entry, line)]
    # An entry states one record's decision, so the record on the earlier values keeps its own.
    place = replace(place, entry=None) if entry and entry.records else place
    return [blank_entry(found, place, "decisions/positions.md", line)[0]]
