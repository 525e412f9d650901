"""The views' outlines, as the protocol's symbols."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from tiebreak.lsp.inquiry import Inquiry
from tiebreak.session.views import Symbol
from tiebreak.text.escaping import one_line

OPTIONS = types.DocumentSymbolOptions("Tiebreak")


def outline(inquiry: Inquiry) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    found = inquiry.gather(lambda view: view.symbols(inquiry.spot))
    nested = [_nested(inquiry, symbol) for symbol in found]
    ability = "text_document.document_symbol.hierarchical_document_symbol_support"
    if inquiry.server.client_can(ability):
        return nested
    return list(_flat(nested, inquiry.params.text_document.uri))


def _nested(inquiry: Inquiry, symbol: Symbol) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=one_line(symbol.name),
        detail=one_line(symbol.detail),
        kind=types.SymbolKind[symbol.kind],
        range=inquiry.range_of(symbol.whole),
        selection_range=inquiry.range_of(symbol.name_at),
        children=[_nested(inquiry, child) for child in symbol.children],
    )


def _flat(
    symbols: Iterable[types.DocumentSymbol], uri: str, container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for each in symbols:
        place = types.Location(uri, each.range)
        yield types.SymbolInformation(place, each.name, each.kind, container_name=container)
        yield from _flat(each.children or (), uri, each.name)
