"""Lists what the modules in `code_actions`, and the features, offer."""

from collections.abc import Iterable
from functools import partial
from types import ModuleType

from lsprotocol import types

from tiebreak.engine.registry import views
from tiebreak.lsp import code_actions
from tiebreak.lsp.code_actions import offered
from tiebreak.lsp.parts import joined, modules_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import spot_at
from tiebreak.session.spot import Spot


def register(server: Server) -> None:
    offering = views(lambda each: each.offers)
    providers = sorted([*modules_of(code_actions), *offering], key=lambda provider: provider.RANK)
    kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.Source]
    options = types.CodeActionOptions(code_action_kinds=[*kinds])

    def actions_of(spot: Spot, each: ModuleType) -> Iterable[types.CodeAction]:
        return offered(spot, each.offers(spot)) if each in offering else each.actions(spot)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        spot = spot_at(server, params.text_document.uri, params.range.start, params.range.end)
        if spot is None:
            return []
        actions = joined(providers, partial(actions_of, spot))
        only = params.context.only
        return [action for action in actions if not only or action.kind in only]
