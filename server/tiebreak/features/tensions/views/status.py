"""Each tension inventory: its counts by state, its limits, and the pairs that wait for someone."""

from tiebreak.documents.document import Document
from tiebreak.features.tensions.flows.pair_summary import (
    by_confirmation,
    by_state,
    counted,
    limits_of,
)
from tiebreak.features.tensions.parser.coverage import Coverage, coverages
from tiebreak.features.tensions.parser.pairs import (
    CONFIRMED,
    DISPUTED,
    REASON,
    RECORD,
    TOPIC,
    VALUES,
    PairText,
)
from tiebreak.features.tensions.rules.faults import brief, place, reports_in
from tiebreak.features.tensions.rules.stated_counts import PAIRS, PAPERS, counts_in
from tiebreak.findings import Location
from tiebreak.session.status import Part, Survey

RANK = 30


def part(survey: Survey) -> Part:
    reports = {each.path: each for a in survey.analyses for each in reports_in(a.dossier)}
    found = [(report, each) for report in reports.values() for each in coverages(report)]
    return Part(
        {"tension_inventories": [_as_json(survey, *each) for each in found]},
        {
            "Tension inventories": [
                f"{survey.where(_start(report, each))}  {counted(each.pairs)}{_unread(each)}"
                + "".join(f"\n    {sentence}" for sentence in limits_of(each))
                for report, each in found
            ],
            "Pairs for the scholar": [
                f"{survey.where(place(report, pair))}  {_line(pair.entry)}"
                for report, each in found
                for pair in each.pairs
                if _is_waiting(pair.entry)
            ],
        },
    )


def _start(report: Document, coverage: Coverage) -> Location:
    first = coverage.inventories[0]
    return report.locate(first.section, *first.key)


def _unread(coverage: Coverage) -> str:
    is_broken = any(each.breaks for each in coverage.inventories)
    return ", not counting YAML that cannot be read" if is_broken else ""


def _is_waiting(entry: PairText) -> bool:
    if entry.state == "clear":
        return entry.confirmation == DISPUTED
    return entry.state != "resolved" or entry.confirmation != CONFIRMED


def _line(entry: PairText) -> str:
    record = entry.text(RECORD) and f"escalated as {entry.text(RECORD)}"
    states = ", ".join(map(brief, filter(None, (entry.state, entry.confirmation, record))))
    papers = " and ".join(brief(paper) or "?" for paper in entry.papers)
    topic = entry.text(TOPIC) and f": {brief(entry.text(TOPIC))}"
    return f"{brief(entry.name)}  {papers}{topic} ({states})"


def _as_json(survey: Survey, report: Document, coverage: Coverage) -> dict[str, object]:
    counts = counts_in(coverage.note.text) if coverage.note else {}
    stated = {what: count.value for what, count in counts.items() if count.is_alone}
    return {
        **survey.as_json(_start(report, coverage)),
        "is_readable": not _unread(coverage),
        "by_state": by_state(coverage.pairs),
        "by_confirmation": by_confirmation(coverage.pairs),
        "coverage_note": coverage.note.words if coverage.note else None,
        "papers_considered": stated.get(PAPERS),
        "pairs_considered": stated.get(PAIRS),
        "limits": limits_of(coverage),
        "pairs": [
            {
                "pair_id": entry.id or None,
                "paper_a": entry.papers[0] or None,
                "paper_b": entry.papers[1] or None,
                "state": entry.state,
                **{name: entry.term(name) or None for name in VALUES},
                **{name: entry.text(name) or None for name in (TOPIC, REASON, RECORD)},
                **survey.as_json(place(report, pair)),
            }
            for pair in coverage.pairs
            for entry in [pair.entry]
        ],
    }
