"""Each tension inventory, with its pairs."""

from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.inventories import inventories
from tiebreak.features.tensions.parser.pairs import TOPIC, Pair, brief
from tiebreak.features.tensions.views.summary import tally
from tiebreak.session.spot import Spot
from tiebreak.session.views import Symbol


def symbols(spot: Spot) -> Iterator[Symbol]:
    document = spot.document
    for inventory in document.collect(inventories):
        yield Symbol(
            "Tension inventory",
            tally(inventory.pairs),
            "Array",
            document.locate(inventory.section, *inventory.span),
            document.locate(inventory.section, *inventory.key),
            tuple(_symbol(document, pair) for pair in inventory.pairs),
        )


def _symbol(document: Document, pair: Pair) -> Symbol:
    entry = pair.entry
    about = (" and ".join(filter(None, entry.papers)), entry.state, entry.confirmation)
    return Symbol(
        " ".join(filter(None, (brief(entry.id) or "Pair", brief(entry.text(TOPIC))))),
        " · ".join(map(brief, filter(None, about))),
        "Object",
        pair.lines(document),
        pair.place(document),
    )
