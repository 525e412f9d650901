"""Gives each conflict its state, and the note that goes with it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.identity import Fit, letter_of
from tiebreak.features.decisions.parser.choices import chosen
from tiebreak.features.decisions.parser.entry import TiebreakerEntry, entries_of
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules.undecided import unclear
from tiebreak.features.decisions.states.blocked_tasks import blocked_finding, blocked_tasks
from tiebreak.features.decisions.states.decisions import (
    decision_of,
    place_of_entry,
    standing_decisions,
)
from tiebreak.features.decisions.states.directions import for_its_value, for_the_named_value
from tiebreak.features.decisions.states.lost_positions import (
    being_followed,
    decided,
    only_history_disagrees,
    outlived,
)
from tiebreak.features.decisions.states.marker_findings import as_dismissed, marker_findings
from tiebreak.features.decisions.states.stored_orders import as_stored
from tiebreak.features.decisions.states.stored_states import Stored, stored_about
from tiebreak.findings import Conflict, Finding, Severity, State, Verdict


def with_states(
    findings: Sequence[Finding], dossier: Dossier, records: Sequence[Record]
) -> list[Finding]:
    """Adds what the states themselves give rise to. `records` are the dossier's own.

    A decided conflict that no live text contradicts comes back with no locations.
    """
    findings = [as_stored(finding, dossier, records) for finding in findings]
    places = [index for index, finding in enumerate(findings) if finding.conflict]
    conflicts = [finding.conflict for finding in findings if finding.conflict]
    result = list(findings)
    about = stored_about(conflicts, dossier, records)
    for index, stored in about.items():
        place = places[index]
        result[place] = _with_state(findings[place], conflicts[index], stored, dossier, records)
    for decision in standing_decisions(dossier, records):
        still_checked = () if decision.winner is None else (State.OPEN, State.ADVISED)
        dealt_with = (f for f in result if f.state not in still_checked)
        spoken_for = [
            at for f in dealt_with if f.conflict for at in (*f.conflict.locations, *f.locations)
        ]
        result += outlived(decision, dossier, spoken_for)
    fits = dict(each for stored in about.values() for each in stored.dismissals)
    blocked = [blocked_finding(*each) for each in blocked_tasks(records, result, dossier)]
    waiting = [
        entry
        for index, stored in about.items()
        if result[places[index]].state not in (State.DECIDED, State.DISMISSED)
        for entry, fit in stored.entries
        if fit is not Fit.CHANGED
    ]
    undecided = _unclear_entries(dossier, records, waiting)
    shown = [
        each
        for each in result
        if not (each.verdict is Verdict.REFUTED and each.state is State.OPEN)
    ]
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
    def where(entry: TiebreakerEntry) -> str:
        return place_of_entry(entry, dossier).brief

    record = stored.record
    current = [entry for entry, fit in reversed(stored.entries) if fit is not Fit.CHANGED]
    sources: list[Record | TiebreakerEntry] = [record, *current] if record else [*current]
    for source in sources:
        if decision := decision_of(source, dossier, records):
            return decided(finding, conflict, for_its_value(decision, dossier.vocabulary), dossier)
    if dismissal := stored.dismissal:
        return as_dismissed(finding, dismissal)
    if record:
        finding = replace(finding, state=State.ESCALATED, severity=Severity.INFO, record=record.id)
        return replace(finding, note=f"escalated as {record.id}")
    for entry, fit in stored.entries:
        if entry.advice and fit is Fit.SAME:
            return replace(finding, state=State.ADVISED, note=_advice(entry, where(entry)))
    sources = [*(each for each, _ in stored.records), *(each for each, _ in stored.entries)]
    for source in sources:
        decision = decision_of(source, dossier, records)
        if decision and only_history_disagrees(conflict, decision, dossier):
            settled = decided(finding, conflict, decision, dossier)
            note = f"decided in {decision.where}"
            return replace(settled, locations=(), side_messages=(), fixes=(), note=note)
        named = decision and for_the_named_value(decision, dossier.vocabulary)
        if named and all(
            letter_of(named.key, v, dossier.vocabulary) is not None for v in conflict.values
        ):
            return decided(finding, conflict, named, dossier)
        if decision and (followed := being_followed(decision, conflict, dossier)):
            return decided(finding, conflict, followed, dossier)
    outdated = [
        *((each.id, each.key) for each, _ in stored.records),
        *(
            (f"the decision in {where(e)}", e.key)
            for e, _ in stored.entries
            if decision_of(e, dossier, records)
        ),
        *((f"the verdict in {where(e)}", e.key) for e, _ in stored.entries if e.advice),
        *(("its dismissal", each.key) for each, _ in stored.dismissals),
    ]
    for what, key in outdated:
        if not key.is_prose:
            weighed = " against ".join(key.values)
            return replace(finding, note=f"{what} is out of date: it weighed {weighed}")
    return finding


def _advice(entry: TiebreakerEntry, where: str) -> str:
    winner = chosen(entry.advice, entry.key)
    if winner is not None:
        level = entry.confidence.lower()
        confidence = f", with {level} confidence" if level in ("high", "medium", "low") else ""
        return f"the tiebreaker in {where} advises {entry.key.values[winner]}{confidence}"
    if entry.advice.lower().startswith("no conflict"):
        return f"the tiebreaker in {where} sees no conflict"
    if entry.advice.lower().startswith("undecided"):
        return f"the tiebreaker in {where} is undecided, so consider escalating"
    return f"see the tiebreaker in {where}"
