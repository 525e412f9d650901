"""Joins the outlines that the features give."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from tiebreak.engine.registry import views
from tiebreak.lsp.parts import joined
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import spot_at
from tiebreak.session.positions import Ruler
from tiebreak.session.views import Symbol
from tiebreak.text.escaping import one_line

_TOP = types.Position(0, 0)


def register(server: Server) -> None:
    providers = views(lambda each: each.symbols)

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolOptions("Tiebreak"))
    def document_symbol(
        params: types.DocumentSymbolParams,
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
        uri = params.text_document.uri
        spot = spot_at(server, uri, _TOP, _TOP)
        if spot is None:
            return []
        found: list[Symbol] = joined(providers, lambda each: each.symbols(spot))
        ruler = spot.project.ruler(spot.path)
        if server.client_can("text_document.document_symbol.hierarchical_document_symbol_support"):
            return [_nested(symbol, ruler) for symbol in found]
        return list(_flat(found, ruler, uri))


def _nested(symbol: Symbol, ruler: Ruler) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=one_line(symbol.name),
        detail=one_line(symbol.detail),
        kind=types.SymbolKind[symbol.kind],
        range=range_of(ruler, symbol.whole),
        selection_range=range_of(ruler, symbol.name_at),
        children=[_nested(child, ruler) for child in symbol.children],
    )


def _flat(
    found: Iterable[Symbol], ruler: Ruler, uri: str, container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for symbol in found:
        name, place = one_line(symbol.name), types.Location(uri, range_of(ruler, symbol.whole))
        yield types.SymbolInformation(
            name=name, kind=types.SymbolKind[symbol.kind], location=place, container_name=container
        )
        yield from _flat(symbol.children, ruler, uri, name)
