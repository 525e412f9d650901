"""What a scholar can do to a pair, to a paragraph that may resolve one, and to an inventory."""

from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.documents.section import Section
from tiebreak.features.decisions.flows.numbering import next_record_id
from tiebreak.features.tensions.flows.escalate_pair import record_on
from tiebreak.features.tensions.flows.inventory import is_about_tensions
from tiebreak.features.tensions.flows.pairs import name_of, needs_confirming, unit_at
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.pairs import CONFIRMED, DISPUTED, TENSIONS, Pair
from tiebreak.features.tensions.parser.papers import cited_in
from tiebreak.features.tensions.parser.passages import HEADING, Unit, units_in
from tiebreak.features.tensions.parser.pointers import follow, pointer_to
from tiebreak.features.tensions.rules.faults import brief
from tiebreak.features.tensions.views.cursor import inventory_at, mention_at, pair_at
from tiebreak.session.spot import Spot
from tiebreak.session.views import TYPED, Offer
from tiebreak.text.escaping import shortened

RANK = 25
_MAX_CHOICES = 4
_MAX_OPENING = 40


def offers(spot: Spot) -> Iterator[Offer]:
    document = spot.document
    if not document.collect(inventories):
        if _could_have_one(spot):
            yield Offer("Insert a tension inventory", "insertInventory", ())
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


def _could_have_one(spot: Spot) -> bool:
    """On the title of a report that cites papers, or on its heading about contradictions."""
    document = spot.document
    section = document.section_at(spot.start[0])
    if not (section and section.heading and document.first_line_of[section] == spot.start[0]):
        return False
    is_title = document.title is not None and document.title.section is section
    if not (is_title or is_about_tensions(section)):
        return False
    cited = {each.paper for each in document.collect(cited_in) if each.is_key or not is_title}
    is_synthesis = document.title is not None and "synthesis" in document.title.text.lower()
    return len(cited) > 1 or (is_synthesis and not is_title)


def _on_pair(spot: Spot, pair: Pair) -> Iterator[Offer]:
    workspace, document, entry = spot.project.workspace, spot.document, pair.entry
    name, which = brief(entry.id) or "this pair", (entry.id, name_of(document, pair).line)
    if needs_confirming(workspace, document, pair):
        again = " again" if entry.confirmation == CONFIRMED else ""
        yield Offer(f"Confirm {name}{again}", "confirmPair", which)
    if entry.confirmation != DISPUTED:
        yield Offer(f"Dispute {name}…", "disputePair", (*which, TYPED))
    if _lacks_resolution(document, pair):
        units = [unit for unit in document.collect(units_in) if unit.kind != HEADING]
        near = [u for u in units if _is_near(u.section, pair) or u.bearing_on(entry) > 1]
        near.sort(key=lambda unit: (not _is_near(unit.section, pair), -unit.bearing_on(entry)))
        for unit in near[:_MAX_CHOICES]:
            where = pointer_to(unit, document).rpartition(" > ")[2]
            title = (
                f"Mark {name} resolved at {brief(where)}: “{shortened(unit.words, _MAX_OPENING)}”"
            )
            yield Offer(title, "resolvePair", (*which, _line_of(document, unit)))
    if record := record_on(workspace, spot.path, pair):
        yield Offer(f"Open {record.id}", "escalatePair", which)
    elif entry.state != "clear":
        yield Offer(f"Escalate as {next_record_id(workspace)}", "escalatePair", which)


def _on_passage(spot: Spot) -> Iterator[Offer]:
    """Unasked only where it is likely to be wanted. A selection asks."""
    document = spot.document
    unit = unit_at(document, spot.start[0])
    if unit is None:
        return
    waiting = [
        pair
        for pair in document.collect(pairs)
        if _lacks_resolution(document, pair)
        if spot.start != spot.end or _is_near(unit.section, pair) or unit.bearing_on(pair.entry)
    ]
    for pair in sorted(waiting, key=lambda pair: -unit.bearing_on(pair.entry))[: 2 * _MAX_CHOICES]:
        title = f"Mark {brief(pair.entry.id) or 'a pair'} resolved by this {unit.kind}"
        arguments = pair.entry.id, name_of(document, pair).line, _line_of(document, unit)
        yield Offer(title, "resolvePair", arguments)


def _lacks_resolution(document: Document, pair: Pair) -> bool:
    entry = pair.entry
    is_found = entry.state == "resolved" and any(each.units for each in follow(entry, document))
    return entry.assessment in TENSIONS and not is_found


def _is_near(section: Section, pair: Pair) -> bool:
    return section.home == pair.section.home or is_about_tensions(section)


def _line_of(document: Document, unit: Unit) -> int:
    return document.locate(unit.section, *unit.span).line
