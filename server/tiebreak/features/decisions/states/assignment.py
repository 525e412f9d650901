"""Gives each conflict its state, and the note that goes with it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import Key
from tiebreak.engine.identity import identity
from tiebreak.features.decisions.parser.choices import chosen
from tiebreak.features.decisions.parser.entry import TiebreakerEntry, entries_of
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules.records import unclear
from tiebreak.features.decisions.states.blocked_tasks import blocked_finding, blocked_tasks
from tiebreak.features.decisions.states.decisions import (
    decision_of,
    place_of_entry,
    standing_decisions,
)
from tiebreak.features.decisions.states.directions import being_followed, for_its_value
from tiebreak.features.decisions.states.dismissals import as_dismissed, marker_findings
from tiebreak.features.decisions.states.lost_positions import (
    decided,
    only_history_disagrees,
    outlived,
)
from tiebreak.features.decisions.states.stored_orders import as_stored
from tiebreak.features.decisions.states.stored_states import Stored, stored_about
from tiebreak.findings import Conflict, Finding, Severity, State, Verdict


def with_states(
    findings: Sequence[Finding], dossier: Dossier, records: Sequence[Record]
) -> list[Finding]:
    """Adds what the states themselves give rise to. `records` are the dossier's own.

    A decided conflict that no live text contradicts comes back with no locations.
    """
    result = [as_stored(finding, dossier, records) for finding in findings]
    about = stored_about([each.conflict for each in result if each.conflict], dossier, records)
    waiting: list[TiebreakerEntry] = []
    for index, finding in enumerate(result if about else ()):
        if finding.conflict and (stored := about.get(identity(finding.conflict))):
            result[index] = _with_state(finding, finding.conflict, stored, dossier, records)
            if result[index].state not in (State.DECIDED, State.DISMISSED):
                waiting += stored.current_entries
    for decision in standing_decisions(dossier, records):
        still_checked = () if decision.winner is None else (State.OPEN, State.ADVISED)
        dealt_with = (f for f in result if f.state not in still_checked)
        spoken_for = [
            at for f in dealt_with if f.conflict for at in (*f.conflict.locations, *f.locations)
        ]
        result += outlived(decision, dossier, spoken_for)
    fits = dict(each for stored in about.values() for each in stored.dismissals)
    blocked = [blocked_finding(*each) for each in blocked_tasks(records, result, dossier)]
    undecided = _unclear_entries(dossier, records, waiting)
    shown = (f for f in result if not (f.verdict is Verdict.REFUTED and f.state is State.OPEN))
    return [*shown, *marker_findings(dossier, fits), *blocked, *undecided]


def _unclear_entries(
    dossier: Dossier, records: Sequence[Record], waiting: Sequence[TiebreakerEntry]
) -> Iterator[Finding]:
    for entry in entries_of(dossier):
        if entry.decisions and not entry.decided_in and not decision_of(entry, dossier, records):
            line, document = entry.decisions[0], dossier.by_path[entry.section.path]
            at = document.locate(entry.section, line.start, line.end)
            severity = None if entry in waiting else Severity.HINT
            yield unclear(at, entry.key, entry.key.subject, severity)


def _with_state(
    finding: Finding,
    conflict: Conflict,
    stored: Stored,
    dossier: Dossier,
    records: Sequence[Record],
) -> Finding:
    record, extra = stored.record, dossier.vocabulary
    sources: list[Record | TiebreakerEntry] = [record] if record else []
    for source in (*sources, *reversed(stored.current_entries)):
        if decision := decision_of(source, dossier, records):
            return decided(finding, conflict, for_its_value(decision, extra), dossier)
    if dismissal := stored.dismissal:
        return as_dismissed(finding, dismissal)
    if record:
        finding = replace(finding, state=State.ESCALATED, severity=Severity.INFO, record=record.id)
        return replace(finding, note=f"escalated as {record.id}")
    for entry in stored.exact_entries:
        if entry.advice:
            return replace(finding, state=State.ADVISED, note=_advice(entry, dossier))
    # What is left was stored on other values than today's.
    sources = [*(each for each, _ in stored.records), *(each for each, _ in stored.entries)]
    for source in sources:
        decision = decision_of(source, dossier, records)
        if decision and only_history_disagrees(conflict, decision, dossier):
            settled = decided(finding, conflict, decision, dossier)
            return replace(settled, locations=(), side_messages=(), fixes=(), note=decision.note)
        if decision and (followed := being_followed(decision, conflict, extra)):
            return decided(finding, conflict, followed, dossier)
    for what, key in _outdated(stored, dossier, records):
        if not key.is_prose:
            weighed = " against ".join(key.values)
            return replace(finding, note=f"{what} is out of date: it weighed {weighed}")
    return finding


def _outdated(
    stored: Stored, dossier: Dossier, records: Sequence[Record]
) -> Iterator[tuple[str, Key]]:
    for record, _ in stored.records:
        yield record.id, record.key
    for entry, _ in stored.entries:
        if decision_of(entry, dossier, records):
            yield f"the decision in {place_of_entry(entry, dossier).brief}", entry.key
    for entry, _ in stored.entries:
        if entry.advice:
            yield f"the verdict in {place_of_entry(entry, dossier).brief}", entry.key
    for dismissal, _ in stored.dismissals:
        yield "its dismissal", dismissal.key


def _advice(entry: TiebreakerEntry, dossier: Dossier) -> str:
    winner, where = chosen(entry.advice, entry.key), place_of_entry(entry, dossier).brief
    if winner is not None:
        level = entry.confidence.lower()
        confidence = f", with {level} confidence" if level in ("high", "medium", "low") else ""
        return f"the tiebreaker in {where} advises {entry.key.values[winner]}{confidence}"
    if entry.advice.lower().startswith("no conflict"):
        return f"the tiebreaker in {where} sees no conflict"
    if entry.advice.lower().startswith("undecided"):
        return f"the tiebreaker in {where} is undecided, so consider escalating"
    return f"see the tiebreaker in {where}"
