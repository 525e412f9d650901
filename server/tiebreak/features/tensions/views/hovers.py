"""A pair of papers, a paired paper, or a whole tension inventory."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from tiebreak.documents.document import Document
from tiebreak.features.tensions.flows.escalate_pair import record_on
from tiebreak.features.tensions.parser import pairs as fields
from tiebreak.features.tensions.parser.coverage import Coverage, coverages
from tiebreak.features.tensions.parser.pairs import Pair
from tiebreak.features.tensions.parser.pointers import MAX_QUOTED, passages_of
from tiebreak.features.tensions.store import work_cited
from tiebreak.features.tensions.views import cursor, summary
from tiebreak.findings import Finding
from tiebreak.session.spot import Spot
from tiebreak.session.views import Card, link, words
from tiebreak.text.escaping import escape_markdown, shortened

_MISSING = "*not given*"
_MAX_PAIRS, _MAX_NAMED, _MAX_AUTHORS = 3, 20, 3
_MAX_PASSAGE = 1500

_Doubts = Mapping[str, Finding]


def cards(spot: Spot) -> Iterator[Card]:
    document, pair = spot.document, cursor.pair_at(spot)
    if pair:
        yield Card(pair.lines(document), _pair(spot, document, pair))
    elif mention := cursor.mention_at(spot):
        if mention.is_paper:
            yield Card(mention.at, _paper(spot, mention))
        for each in mention.listed[:_MAX_PAIRS]:
            yield Card(mention.at, _pair(spot, *each))
    else:
        yield from _inventory(spot)


def _inventory(spot: Spot) -> Iterator[Card]:
    inventory = cursor.inventory_at(spot)
    for coverage in coverages(spot.document):
        if inventory in coverage.inventories and inventory:
            at = spot.document.locate(inventory.section, *inventory.key)
            if at.line == spot.start[0]:
                yield Card(at, _counts(coverage))
        elif note := coverage.note:
            at = note.place(spot.document, note.label)
            if spot.touches(at):
                yield Card(at, _counts(coverage))


def _counts(coverage: Coverage) -> str:
    paragraphs = [f"**Tension inventory** · {summary.tally(coverage.pairs)}"]
    if coverage.has_slips:
        paragraphs.append("YAML that cannot be read is not counted.")
    limits = "\n".join(f"- {words(sentence)}" for sentence in summary.limits_of(coverage))
    return "\n\n".join([*paragraphs, "**Limits of the scan**", limits])


def _paper(spot: Spot, mention: cursor.Mention) -> str:
    key, listed = mention.name, mention.listed
    work = _work(spot, mention.report, key)
    names = ", ".join(words(each.pair.entry.id) or "?" for each in listed[:_MAX_NAMED])
    more = f" and {len(listed) - _MAX_NAMED} more" if len(listed) > _MAX_NAMED else ""
    where = f"Paired in {names}{more}." if listed else "No listed pair has this paper."
    return "\n\n".join([" · ".join(filter(None, (f"**{words(key)}**", work))), where])


def _work(spot: Spot, report: Document, key: str) -> str:
    found = work_cited(spot.project.workspace, report, key)
    if found is None:
        return ""
    work = found[1]
    authors = [name for name in work.authors if name != "others"][:_MAX_AUTHORS]
    by = ", ".join(authors) + (" et al." if len(authors) < len(work.authors) else "")
    credit = " ".join(filter(None, (by, work.year and f"({work.year})")))
    return " ".join(filter(None, (words(credit), work.title and f"*{words(work.title)}*")))


def _pair(spot: Spot, report: Document, pair: Pair) -> str:
    entry, doubts = pair.entry, cursor.doubts_near(spot, report).get(pair, {})

    def given(name: str) -> str:
        text = entry.text(name)
        return words(text.replace("_", " ") if name in fields.VALUES else text) or _MISSING

    def row(label: str, cells: list[str]) -> str:
        return f"| {' | '.join([label, *cells])} |"

    works = [_work(spot, report, paper) for paper in entry.papers]
    table = [
        row("", [words(paper) or _MISSING for paper in entry.papers]),
        row(":--", [":--", ":--"]),
        *([row("**Paper:**", works)] if any(works) else []),
        row("**Finding:**", [given(name) for name in fields.FINDINGS]),
        row("**Evidence:**", [given(name) for name in fields.EVIDENCE]),
    ]
    confirmation = given(fields.CONFIRMATION)
    if summary.REWRITTEN in doubts:
        confirmation = "**out of date**, as the pair was rewritten after it was confirmed"
    elif reason := words(entry.text(fields.REASON)):
        is_disputed = entry.confirmation == fields.DISPUTED
        confirmation += f": {reason}" if is_disputed else f" (once disputed: {reason})"
    facts = {
        "Assessment": given(fields.ASSESSMENT),
        "Status": given(fields.STATUS),
        "Confirmation": confirmation,
        "Escalated as": _record(spot, report, pair),
    }
    title = (f"**{words(entry.id) or 'Pair of papers'}**", words(entry.text(fields.TOPIC)))
    basis = words(entry.text(fields.BASIS))
    # A hover is short, and the resolving paragraph should show without scrolling.
    return "\n\n".join(
        [
            " · ".join(filter(None, title)),
            "\n".join(table),
            " · ".join(f"**{label}:** {fact}" for label, fact in facts.items() if fact),
            *_resolution(spot, report, pair, doubts),
            *([f"**Compared because:** {basis}"] if basis else []),
        ]
    )


def _resolution(spot: Spot, report: Document, pair: Pair, doubts: _Doubts) -> Iterator[str]:
    """A wrong passage would mislead more than none."""
    entry = pair.entry
    label = "**Resolved at:**" if entry.state == "resolved" else "**Points to:**"
    if doubt := doubts.get(summary.MOVED):
        yield f"{label} {words(entry.pointer)}"
        yield f"*{words(doubt.message)}.*"
        return
    for target, places in islice(cursor.targets_of(spot, report, pair), MAX_QUOTED):
        written = entry.pointer[slice(*target.part.span)]
        if not places:
            yield f"{label} {words(written)}. *Tiebreak could not follow this pointer.*"
            continue
        yield f"{label} {link(spot.project, written, places[0])}"
        passages = passages_of(target, entry)[:MAX_QUOTED]
        for unit in passages:  # a citation's comment leaves a space before the stop
            said = re.sub(r" ([.,;])(?!\S)", r"\1", unit.words)
            yield f"> {escape_markdown(shortened(said, _MAX_PASSAGE))}"
        if not passages:
            yield "*No passage there names both papers.*"
    if doubt := doubts.get(summary.UNRELATED):
        yield f"*{words(doubt.message)}.*"


def _record(spot: Spot, report: Document, pair: Pair) -> str:
    written = pair.entry.text(fields.RECORD)
    record = record_on(spot.project.workspace, report, pair) if written else None
    if record is None:
        return words(written) and f"{words(written)}, *which is not a record of this pair*"
    decided = ". ".join(filter(None, (record.decision.rstrip("."), record.filled("rationale"))))
    outcome = f"decided: {words(decided)}" if record.is_decided else "open"
    return f"{link(spot.project, record.id, record.title_at)}, {outcome}"
