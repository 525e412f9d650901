"""Each tension inventory: its counts by state, its limits, and the pairs that wait for someone."""

from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.counts import PAIRS, PAPERS, counts_in
from tiebreak.features.tensions.parser.coverage import Coverage, coverages
from tiebreak.features.tensions.parser.inventories import pairs, reports_in
from tiebreak.features.tensions.parser.pairs import REASON, RECORD, TOPIC, VALUES, brief
from tiebreak.features.tensions.store import borrowed_in
from tiebreak.features.tensions.views import summary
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
                f"{survey.where(_start(report, each))}  {summary.tally(each.pairs)}"
                + (", not counting YAML that cannot be read" if each.has_slips else "")
                + "".join(f"\n    {sentence}" for sentence in summary.limits_of(each))
                for report, each in found
            ],
            "Pairs for the scholar": [
                line for r in reports.values() for line in _waiting(survey, r)
            ],
        },
    )


def _start(report: Document, coverage: Coverage) -> Location:
    first = coverage.inventories[0]
    return report.locate(first.section, *first.key)


def _waiting(survey: Survey, report: Document) -> Iterator[str]:
    doubts = summary.doubts_in(report, (each for a in survey.analyses for each in a.findings))
    borrowed = borrowed_in(survey.workspace, report)
    for pair in (p for p in report.collect(pairs) if p.entry.is_waiting or p in doubts):
        entry = pair.entry
        record = "" if pair in borrowed else entry.text(RECORD)
        more = "to recheck" if pair in doubts else "", record and f"escalated as {record}"
        states = ", ".join(map(brief, filter(None, (entry.state, entry.confirmation, *more))))
        papers = " and ".join(brief(paper) or "?" for paper in entry.papers)
        topic = entry.text(TOPIC) and f": {brief(entry.text(TOPIC))}"
        yield f"{survey.where(pair.at(report))}  {entry.name}  {papers}{topic} ({states})"


def _as_json(survey: Survey, report: Document, coverage: Coverage) -> dict[str, object]:
    counts = counts_in(coverage.note.text) if coverage.note else {}
    stated = {what: count.value for what, count in counts.items()}
    borrowed = borrowed_in(survey.workspace, report)
    return {
        **survey.as_json(_start(report, coverage)),
        "is_readable": not coverage.has_slips,
        "by_state": summary.by_state(coverage.pairs),
        "by_confirmation": summary.by_confirmation(coverage.pairs),
        "coverage_note": coverage.note.words if coverage.note else None,
        "papers_considered": stated.get(PAPERS),
        "pairs_considered": stated.get(PAIRS),
        "limits": summary.limits_of(coverage),
        "pairs": [
            {
                "pair_id": entry.id or None,
                "paper_a": entry.papers[0] or None,
                "paper_b": entry.papers[1] or None,
                "state": entry.state,
                **{name: entry.term(name) or None for name in VALUES},
                **{name: entry.text(name) or None for name in (TOPIC, REASON)},
                RECORD: None if pair in borrowed else entry.text(RECORD) or None,
                **survey.as_json(pair.at(report)),
            }
            for pair in coverage.pairs
            for entry in [pair.entry]
        ],
    }
