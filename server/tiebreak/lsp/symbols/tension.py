"""Each tension inventory, with its pairs."""

from collections.abc import Iterator

from lsprotocol import types

from tiebreak.documents.document import Document
from tiebreak.features.tensions.flows.pair_summary import counted
from tiebreak.features.tensions.parser.inventories import inventories
from tiebreak.features.tensions.parser.pairs import TOPIC, Pair
from tiebreak.features.tensions.rules.faults import brief, place
from tiebreak.lsp.spot import Spot
from tiebreak.lsp.symbols import Symbol


def symbols(spot: Spot) -> Iterator[Symbol]:
    document = spot.document
    for inventory in document.collect(inventories):
        yield Symbol(
            "Tension inventory",
            counted(inventory.pairs),
            types.SymbolKind.Array,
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
        types.SymbolKind.Object,
        document.locate(pair.section, *pair.whole),
        place(document, pair),
    )
