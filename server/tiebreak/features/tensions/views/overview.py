"""Pairs of papers as rows, in the Conflicts view and in the outline."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.features.tensions.flows.escalate_pair import record_on
from tiebreak.features.tensions.parser.inventories import inventories, pairs, reports_in
from tiebreak.features.tensions.parser.pairs import DISPUTED, RECORD, TOPIC, Pair, brief
from tiebreak.features.tensions.views.offers import judgments
from tiebreak.features.tensions.views.summary import doubts_in, tally
from tiebreak.findings import Severity
from tiebreak.session.project import Project
from tiebreak.session.spot import Spot
from tiebreak.session.views import Group, Offer, Row, Symbol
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
        " · ".join(
            filter(None, (entry.confirmation if state == entry.state else "", entry.text(TOPIC)))
        ),
        "\n".join([f"{entry.text(TOPIC)} ({entry.state}, {entry.confirmation})", *sides]),
        replace(at, end_line=at.line, end_column=at.column, quote=""),
        (*judgments(report, pair, doubts), *([escalate] if entry.state != "clear" else [])),
        Severity.INFO if is_waiting else None,
        # An escalated pair is counted as its record.
        is_waiting=is_waiting and (not record or (record.is_decided and bool(waits))),
    )


def symbols(spot: Spot) -> Iterator[Symbol]:
    report = spot.document
    for each in report.collect(inventories):
        places = report.locate(each.section, *each.span), report.locate(each.section, *each.key)
        children = tuple(_symbol(report, pair) for pair in each.pairs)
        yield Symbol("Tension inventory", tally(each.pairs), "Array", *places, children)


def _symbol(report: Document, pair: Pair) -> Symbol:
    entry = pair.entry
    name = f"{brief(entry.id) or 'Pair'} {brief(entry.text(TOPIC))}".rstrip()
    about = " and ".join(filter(None, entry.papers)), entry.state, entry.confirmation
    detail = " · ".join(map(brief, filter(None, about)))
    return Symbol(name, detail, "Object", pair.lines(report), pair.at(report))
