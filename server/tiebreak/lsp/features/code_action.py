"""Lists what the modules in `code_actions` offer."""

from lsprotocol import types

from tiebreak.lsp import code_actions
from tiebreak.lsp.parts import joined, modules_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import spot_at


def register(server: Server) -> None:
    providers = sorted(modules_of(code_actions), key=lambda provider: provider.RANK)
    kinds = [types.CodeActionKind.QuickFix, types.CodeActionKind.Source]
    options = types.CodeActionOptions(code_action_kinds=[*kinds])

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        spot = spot_at(server, params.text_document.uri, params.range.start, params.range.end)
        if spot is None:
            return []
        actions: list[types.CodeAction] = joined(providers, lambda each: each.actions(spot))
        only = params.context.only
        return [action for action in actions if not only or action.kind in only]
