"""From a pointer to its passage, from a pair's id to the pair, and from a key to its work."""

from collections.abc import Iterator

from tiebreak.features.tensions.parser.pairs import ID, PAPERS, POINTER, Pair
from tiebreak.features.tensions.store import work_cited
from tiebreak.features.tensions.views.cursor import mention_at, pair_at, targets_of
from tiebreak.findings import Location
from tiebreak.session.spot import Spot


def locations(spot: Spot) -> Iterator[Location]:
    pair = pair_at(spot)
    if pair and POINTER in pair.entry.fields:
        key, value = pair.entry.fields[POINTER]
        if spot.touches(pair.place(spot.document, (key.start, value.end))):
            yield from _pointed_to(spot, pair)
            return
    mention = mention_at(spot)
    if mention is None:
        return
    found = mention.is_paper and work_cited(spot.project.workspace, mention.report, mention.name)
    if found:
        yield Location(found[0].path, found[1].line, 1, found[1].line, 1)
        return
    for report, each in mention.listed:
        field = PAPERS[each.entry.papers.index(mention.name)] if mention.is_paper else ID
        yield each.at(report, field)


def _pointed_to(spot: Spot, pair: Pair) -> Iterator[Location]:
    """The part of the pointer that the cursor is in, else all of them."""
    document, targets = spot.document, [*targets_of(spot, spot.document, pair)]
    here = [
        (target, places)
        for target, places in targets
        if spot.touches(pair.place(document, pair.entry.span_in_pointer(target.part.span)))
    ]
    return (at for _, places in here or targets for at in places)
