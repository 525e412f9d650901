"""Joins what the features have to say."""

from lsprotocol import types

from tiebreak.engine.registry import views
from tiebreak.lsp.parts import joined
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import spot_at
from tiebreak.session.views import Card


def register(server: Server) -> None:
    providers = views(lambda each: each.hovers)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        spot = spot_at(server, params.text_document.uri, params.position, params.position)
        if spot is None:
            return None
        cards: list[Card] = joined(providers, lambda each: each.cards(spot))
        if not cards:
            return None
        text = "\n\n---\n\n".join(card.markdown for card in cards)
        return types.Hover(
            types.MarkupContent(types.MarkupKind.Markdown, text),
            range_of(spot.project.ruler(spot.path), cards[0].at)
            if spot.touches(cards[0].at)
            else None,
        )
