"""From a pair to its mentions, and from a paired paper to its citations and pairs."""

from collections.abc import Iterator

from tiebreak.features.tensions.parser.inventories import inventories
from tiebreak.features.tensions.views import cursor
from tiebreak.findings import Location
from tiebreak.session.spot import Spot


def locations(spot: Spot, include_declaration: bool) -> Iterator[Location]:
    mention, pair = cursor.mention_at(spot), cursor.pair_at(spot)
    if mention and mention.is_paper:
        for document in cursor.documents_with(spot):
            yield from cursor.uses_of(mention.name, document)
        return
    here = [cursor.Listed(spot.document, pair)] if pair else []
    for report, each in mention.listed if mention else here:
        declared = each.at(report)
        if include_declaration:
            yield declared
        for document in cursor.documents_with(spot) if each.entry.id else ():
            # Another report's ids are its own.
            if document is report or not document.collect(inventories):
                yield from (at for at in cursor.uses_of(each.entry.id, document) if at != declared)
