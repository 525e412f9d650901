"""A dossier's pairs of papers, as rows of the Conflicts view."""

from collections.abc import Collection

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.features.tensions.flows.escalate_pair import record_on
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.pairs import DISPUTED, RECORD, TOPIC, Pair
from tiebreak.features.tensions.rules.faults import reports_in
from tiebreak.features.tensions.views.offers import judgments
from tiebreak.features.tensions.views.summary import doubts_in
from tiebreak.findings import Severity
from tiebreak.session.project import Project
from tiebreak.session.views import Group, Offer, Row
from tiebreak.workspace.workspace import Analysis


def groups(project: Project, analysis: Analysis) -> list[Group]:
    rows = [
        _row(project, report, pair, doubts.get(pair, ()))
        for report in reports_in(analysis.dossier)
        for doubts in [doubts_in(report, analysis.findings)]
        for pair in report.collect(pairs)
    ]
    return [Group("pairs", "Tension pairs", rows)]


def _row(project: Project, report: Document, pair: Pair, doubts: Collection[str]) -> Row:
    entry, at = pair.entry, pair.lines(report)
    record = record_on(project.workspace, report, pair) if entry.text(RECORD) else None
    is_disputed, is_waiting = entry.confirmation == DISPUTED, entry.is_waiting or bool(doubts)
    # The view is narrow, so the label has one word: what the pair waits for.
    waits = "disputed" if is_disputed else "to recheck" if doubts else ""
    state = waits or ("to confirm" if is_waiting and entry.state == "resolved" else entry.state)
    sides = (f"{entry.papers[n]}: {entry.text(f'{s}_finding')}" for n, s in enumerate("ab"))
    # Finding where a pair may be resolved reads the whole report, so only the light bulb does.
    escalate = Offer("Escalate, or open the record", "escalatePair", (entry.id, at.line))
    return Row(
        "pair",
        f"{entry.id or 'Pair'} {state}",
        entry.text(TOPIC),
        "\n".join([f"{entry.text(TOPIC)} ({entry.state}, {entry.confirmation})", *sides]),
        replace(at, end_line=at.line, end_column=at.column, quote=""),
        (*judgments(report, pair, doubts), *([escalate] if entry.state != "clear" else [])),
        Severity.INFO if is_waiting else None,
        # An escalated pair is counted as its record.
        is_waiting=is_waiting and (not record or (record.is_decided and bool(waits))),
    )
