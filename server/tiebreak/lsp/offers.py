"""Lists what the modules in `code_actions`, and the features, offer."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from types import ModuleType

from lsprotocol import types
from msgspec.structs import replace

from tiebreak.engine.registry import rank_of, views
from tiebreak.lsp import code_actions
from tiebreak.lsp.diagnostics import LEVELS, SOURCE
from tiebreak.lsp.edits import workspace_edit
from tiebreak.lsp.parts import joined, modules_of
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.lsp.spot import spot_at
from tiebreak.lsp.tree import as_command
from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer
from tiebreak.text.escaping import one_line

_Kind = types.CodeActionKind


def register(server: Server) -> None:
    providers = [*modules_of(code_actions), *views(lambda each: each.offers)]
    options = types.CodeActionOptions(code_action_kinds=[_Kind.QuickFix, _Kind.Source])

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        spot = spot_at(server, params.text_document.uri, params.range.start, params.range.end)
        if spot is None:
            return []
        ranked = sorted(joined(providers, partial(_ranked, server, spot)), key=itemgetter(0))
        only = params.context.only
        return [action for _, action in ranked if not only or action.kind in only]


def _ranked(server: Server, spot: Spot, view: ModuleType) -> Iterator[tuple[int, types.CodeAction]]:
    for offer in view.offers(spot):
        shown = offer if server.shows_previews else replace(offer, doubtful=())
        if shown.edits or shown.doubtful or shown.action:
            yield rank_of(view) if offer.rank is None else offer.rank, _action(server, spot, shown)


def _action(server: Server, spot: Spot, offer: Offer) -> types.CodeAction:
    kind = _Kind.Source if offer.is_on_whole else _Kind.QuickFix
    action = types.CodeAction(one_line(offer.title), kind, is_preferred=offer.is_preferred or None)
    if offer.edits or offer.doubtful:
        action.edit = workspace_edit(server, spot.project, offer.edits, offer.doubtful)
    if offer.action:
        action.command = types.Command(**as_command(spot.project, spot.path, offer))
    if offer.side:
        finding, index = offer.side
        diagnostic = types.Diagnostic(
            range=range_of(spot.project.ruler(spot.path), finding.locations[index]),
            message=one_line(finding.message_at(index)),
            severity=types.DiagnosticSeverity(LEVELS[finding.severity]),
            code=finding.rule,
            source=SOURCE,
        )
        action.diagnostics = [diagnostic]
    return action
