"""A dossier's conflicts by state, and the records, as rows of the Conflicts view."""

from collections.abc import Iterator
from string import ascii_uppercase

from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.store import RECORDS, own_records
from tiebreak.features.decisions.views.steps import (
    decisions_for,
    is_pressing,
    show_sides,
    steps_for,
)
from tiebreak.features.decisions.views.summaries import decisions_without_a_finding, values_in_words
from tiebreak.findings import Conflict, Finding, Severity, State, once_each
from tiebreak.session.project import Project
from tiebreak.session.views import Group, Row
from tiebreak.text.phrases import capitalised
from tiebreak.workspace.workspace import Analysis

RANK = 10
_MAX_PASSAGES = 10  # of one position


def groups(project: Project, analysis: Analysis) -> list[Group]:
    if analysis.layout.dialect == RECORDS:
        return [Group("records", "Records", [*map(_record, own_records.of(analysis.dossier))])]
    rows = [*_conflicts(project, analysis)]
    return [
        Group(f"{state}", state.capitalize(), [row for its, row in rows if its is state])
        for state in State
    ]


def _conflicts(project: Project, analysis: Analysis) -> Iterator[tuple[State, Row]]:
    findings = once_each((*analysis.findings, *analysis.settled))
    for finding in sorted(findings, key=is_pressing, reverse=True):
        if finding.conflict:
            yield finding.state, _conflict(project, analysis, finding, finding.conflict)
    for each in decisions_without_a_finding(analysis):
        subject = capitalised(each.key.subject)
        yield State.DECIDED, Row("conflict", subject, each.words, each.note, each.at)


def _conflict(project: Project, analysis: Analysis, finding: Finding, conflict: Conflict) -> Row:
    places = finding.locations or conflict.locations
    # A borrowed file is in several dossiers, and a command needs this one.
    at = next((each for each in places if each.path in analysis.layout.own), places[0])
    is_settled = not finding.locations or finding.state is State.DISMISSED
    offers = [show_sides(project, finding, at, "Show both sides")] if conflict.values[1:] else []
    offers += [] if is_settled else steps_for(project, analysis, finding, at)
    passages = (
        Row("side", f"{letter}. {position.value}", each.at.brief, each.statement, each.at)
        for letter, position in zip(ascii_uppercase, conflict.positions, strict=False)
        for each in position.passages[:_MAX_PASSAGES]
    )
    return Row(
        "conflict",
        capitalised(conflict.subject),
        values_in_words(conflict.values, finding.rule),
        finding.note if is_settled else finding.message_at(places.index(at)),
        at,
        (*offers,),
        None if is_settled else finding.severity,
        # An escalated conflict is counted as its record.
        is_waiting=not is_settled and is_pressing(finding) and finding.state is not State.ESCALATED,
        children=(*passages,),
    )


def _record(record: Record) -> Row:
    return Row(
        "record",
        f"{record.id} {record.title}",
        "resolved" if record.is_decided else "open",
        record.decision if record.is_decided else record.summary,
        record.title_at,
        (*decisions_for(record),),
        None if record.is_decided else Severity.INFO,
        is_waiting=not record.is_decided,
    )
