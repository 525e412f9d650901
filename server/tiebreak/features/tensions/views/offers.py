"""What a scholar can do to a pair, to a paragraph that may resolve one, and to an inventory."""

from collections.abc import Collection, Iterator

from tiebreak.documents.document import Document
from tiebreak.features.decisions.flows.numbering import next_record_id
from tiebreak.features.tensions.flows.escalate_pair import record_on
from tiebreak.features.tensions.flows.inventory import is_about_tensions
from tiebreak.features.tensions.flows.pairs import unit_at
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.pairs import CONFIRMED, DISPUTED, TENSIONS, Pair, brief
from tiebreak.features.tensions.parser.papers import cited_in
from tiebreak.features.tensions.parser.passages import BOTH, HEADING, Unit, units_in
from tiebreak.features.tensions.parser.pointers import pointer_to
from tiebreak.features.tensions.views.cursor import doubts_near, inventory_at, mention_at, pair_at
from tiebreak.features.tensions.views.summary import REWRITTEN
from tiebreak.session.spot import Spot
from tiebreak.session.views import TYPED, Offer
from tiebreak.text.escaping import shortened

RANK = 25
_MAX_PASSAGES, _MAX_PAIRS = 4, 20
_MAX_OPENING = 40


def offers(spot: Spot) -> Iterator[Offer]:
    if not spot.document.collect(inventories):
        if _could_have_one(spot):
            yield Offer("Insert a tension inventory", "insertInventoryAt", (spot.start[0],))
    elif inventory_at(spot):
        if pair := pair_at(spot):
            yield from _on_pair(spot, pair)
        yield Offer("Add a pair of papers", "addPair", ())
        yield Offer("Have a model propose pairs…", "proposePairs", ())
    else:
        mention = mention_at(spot)
        for each in mention.listed[:1] if mention and not mention.is_paper else ():
            yield from _on_pair(spot, each.pair)
        yield from _on_passage(spot)


def judgments(report: Document, pair: Pair, doubts: Collection[str]) -> Iterator[Offer]:
    entry, which = pair.entry, _which(report, pair)
    if entry.confirmation != CONFIRMED or REWRITTEN in doubts:
        again = " again" if entry.confirmation == CONFIRMED else ""
        yield Offer(f"Confirm {_name(pair)}{again}", "confirmPair", which)
    if entry.confirmation != DISPUTED:
        yield Offer(f"Dispute {_name(pair)}…", "disputePair", (*which, TYPED))


def _could_have_one(spot: Spot) -> bool:
    """On a heading of a report that cites papers, or a synthesis's heading on contradictions."""
    document = spot.document
    section = document.section_at(spot.start[0])
    if not (section and section.heading and document.first_line_of[section] == spot.start[0]):
        return False
    is_home = is_about_tensions(section)
    cited = {each.paper for each in document.collect(cited_in) if each.is_key or is_home}
    is_synthesis = document.title is not None and "synthesis" in document.title.text.lower()
    return len(cited) > 1 or (is_synthesis and is_home)


def _on_pair(spot: Spot, pair: Pair) -> Iterator[Offer]:
    workspace, report, entry = spot.project.workspace, spot.document, pair.entry
    which, doubts = _which(report, pair), doubts_near(spot, report).get(pair, ())
    yield from judgments(report, pair, doubts)
    if _lacks_resolution(pair, doubts):
        units = [unit for unit in report.collect(units_in) if unit.kind != HEADING]
        near = [u for u in units if _is_near(u, pair) or u.bearing_on(entry) >= BOTH]
        near.sort(key=lambda unit: (not _is_near(unit, pair), -unit.bearing_on(entry)))
        for unit in near[:_MAX_PASSAGES]:
            where = brief(pointer_to(unit, report).rpartition(" > ")[2])
            opening = shortened(unit.words, _MAX_OPENING)
            title = f"Mark {_name(pair)} resolved at {where}: “{opening}”"
            yield Offer(title, "resolvePair", (*which, unit.place(report).line))
    if record := record_on(workspace, report, pair):
        yield Offer(f"Open {record.id}", "escalatePair", which)
    elif entry.state != "clear":
        yield Offer(f"Escalate as {next_record_id(workspace)}", "escalatePair", which)


def _on_passage(spot: Spot) -> Iterator[Offer]:
    report, line = spot.document, spot.start[0]
    if unit := unit_at(report, line):
        doubts = doubts_near(spot, report)
        waiting = [p for p in report.collect(pairs) if _lacks_resolution(p, doubts.get(p, ()))]
        for pair in sorted(waiting, key=lambda pair: -unit.bearing_on(pair.entry))[:_MAX_PAIRS]:
            title = f"Mark {_name(pair)} resolved by this {unit.kind}"
            yield Offer(title, "resolvePair", (*_which(report, pair), line))


def _lacks_resolution(pair: Pair, doubts: Collection[str]) -> bool:
    entry = pair.entry
    is_found = entry.state == "resolved" and entry.pointer and {*doubts} <= {REWRITTEN}
    return entry.assessment in TENSIONS and not is_found


def _is_near(unit: Unit, pair: Pair) -> bool:
    return unit.section.home == pair.section.home or is_about_tensions(unit.section)


def _name(pair: Pair) -> str:
    return brief(pair.entry.id) or "the pair with no id"


def _which(report: Document, pair: Pair) -> tuple[str, int]:
    return pair.entry.id, pair.lines(report).line
