"""The rows of the Conflicts view. Every text is plain, and a client shows it as such.

A row has a `kind`, a `label` and `children`, and may have a `description`, a `tooltip`, a
`location` and `commands`. One with `waiting` counts as something that needs a person.
"""

from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from tiebreak.documents.grouping import Layout
from tiebreak.engine.registry import views
from tiebreak.features.decisions.flows.offers import decisions_for
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.states.listing import decisions_without_a_finding, values_in_words
from tiebreak.features.decisions.store import RECORDS, own_records
from tiebreak.findings import Conflict, Finding, Severity, State
from tiebreak.lsp.diagnostics import Json
from tiebreak.lsp.steps import as_command, is_pressing, place, show_sides, steps_for
from tiebreak.session.project import Project
from tiebreak.session.views import Row
from tiebreak.text.escaping import one_line, shortened
from tiebreak.workspace.workspace import Analysis

_MAX_LABEL, _MAX_TOOLTIP = 120, 600
_MAX_PASSAGES = 10  # of one position


def row(
    kind: str,
    label: str,
    description: str = "",
    tooltip: str = "",
    children: Iterable[Json] = (),
    **more: object,
) -> Json:
    return {
        "kind": kind,
        "label": shortened(one_line(label), _MAX_LABEL),
        "description": shortened(one_line(description), _MAX_LABEL),
        "tooltip": shortened(one_line(tooltip), _MAX_TOOLTIP),
        "children": [*children],
        **more,
    }


def dossier_node(project: Project, analysis: Analysis) -> Json | None:
    """None for a dossier with nothing to list."""
    layout = analysis.layout
    if layout.dialect == RECORDS:
        records = [_record(project, record) for record in own_records.of(analysis.dossier)]
        return row("records", "Records", "", layout.name, records) if records else None
    conflicts = [*_conflicts(project, analysis), *_decisions(project, analysis)]
    groups = [
        *(
            _group(f"{state}", state.capitalize(), [r for its, r in conflicts if its is state])
            for state in State
        ),
        *_of_features(project, analysis),
    ]
    listed = [group for group in groups if group["children"]]
    return row("dossier", *_named(project, layout), layout.name, listed) if listed else None


def finished_node(project: Project, layout: Layout) -> Json:
    start = {"line": 0, "character": 0}
    where = {
        "uri": project.uri_of(layout.home or layout.own[0]),
        "range": {"start": start, "end": start},
    }
    return row("finishedDossier", *_named(project, layout), layout.name, location=where)


def _named(project: Project, layout: Layout) -> tuple[str, str]:
    folder, _, name = layout.name.rpartition("/")
    return (project.root.name if name == "." else name), folder


def _group(kind: str, label: str, rows: list[Json]) -> Json:
    return row(kind, label, f"{len(rows)}", children=rows)


def _conflicts(project: Project, analysis: Analysis) -> Iterator[tuple[State, Json]]:
    for finding in sorted((*analysis.findings, *analysis.settled), key=is_pressing, reverse=True):
        if finding.conflict:
            yield finding.state, _conflict(project, analysis, finding, finding.conflict)


def _conflict(project: Project, analysis: Analysis, finding: Finding, conflict: Conflict) -> Json:
    places = finding.locations or conflict.locations
    # A borrowed file is in several dossiers, and a command needs this one.
    at = next((each for each in places if each.path in analysis.layout.own), places[0])
    is_settled = not finding.locations or finding.state is State.DISMISSED
    commands = [show_sides(project, finding, at, "Show both sides")] if conflict.values[1:] else []
    commands += [] if is_settled else steps_for(project, analysis, finding, at)
    passages = (
        row(
            "side",
            f"{letter}. {position.value}",
            passage.at.brief,
            passage.statement,
            location=place(project, passage.at),
        )
        for letter, position in zip(ascii_uppercase, conflict.positions, strict=False)
        for passage in position.passages[:_MAX_PASSAGES]
    )
    return row(
        "conflict",
        conflict.subject,
        values_in_words(conflict.values, finding.rule),
        finding.note if is_settled else finding.message_at(places.index(at)),
        passages,
        location=place(project, at),
        commands=commands,
        severity=None if is_settled else finding.severity,
        # An escalated conflict is counted as its record.
        waiting=not is_settled and is_pressing(finding) and finding.state is not State.ESCALATED,
    )


def _decisions(project: Project, analysis: Analysis) -> Iterator[tuple[State, Json]]:
    findings = (*analysis.findings, *analysis.settled)
    for each in decisions_without_a_finding(
        findings, analysis.dossier, own_records.of(analysis.dossier)
    ):
        said = each.key.subject, each.words, f"decided in {each.where}"
        yield State.DECIDED, row("conflict", *said, location=place(project, each.at))


def _record(project: Project, record: Record) -> Json:
    return row(
        "record",
        f"{record.id} {record.title}",
        "resolved" if record.is_decided else "open",
        record.decision if record.is_decided else record.summary,
        location=place(project, record.title_at),
        commands=[as_command(project, record.path, offer) for offer in decisions_for(record)],
        severity=None if record.is_decided else Severity.INFO,
        waiting=not record.is_decided,
    )


def _of_features(project: Project, analysis: Analysis) -> Iterator[Json]:
    for view in views(lambda each: each.overview):
        kind, label, rows = view.group(project.workspace, analysis.dossier)
        yield _group(kind, label, [_translated(project, each) for each in rows])


def _translated(project: Project, given: Row) -> Json:
    return row(
        given.kind,
        given.label,
        given.description,
        given.tooltip,
        location=place(project, given.at),
        commands=[as_command(project, given.at.path, offer) for offer in given.offers],
        severity=given.severity,
        waiting=given.is_waiting,
    )
