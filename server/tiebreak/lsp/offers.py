"""The views' offers, as code actions."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from types import ModuleType

from lsprotocol import types
from msgspec.structs import replace

from tiebreak.engine.registry import rank_of
from tiebreak.lsp.diagnostics import LEVELS, SOURCE
from tiebreak.lsp.edits import workspace_edit
from tiebreak.lsp.inquiry import Inquiry
from tiebreak.lsp.tree import as_command
from tiebreak.session.views import Offer
from tiebreak.text.escaping import one_line

_Kind = types.CodeActionKind

OPTIONS = types.CodeActionOptions(code_action_kinds=[_Kind.QuickFix, _Kind.Source])


def code_actions(inquiry: Inquiry) -> list[types.CodeAction]:
    ranked = sorted(inquiry.gather(partial(_ranked, inquiry)), key=itemgetter(0))
    only = inquiry.params.context.only
    return [action for _, action in ranked if not only or action.kind in only]


def _ranked(inquiry: Inquiry, view: ModuleType) -> Iterator[tuple[int, types.CodeAction]]:
    for offer in view.offers(inquiry.spot):
        shown = offer if inquiry.server.shows_previews else replace(offer, doubtful=())
        if shown.edits or shown.doubtful or shown.action:
            yield rank_of(view) if offer.rank is None else offer.rank, _action(inquiry, shown)


def _action(inquiry: Inquiry, offer: Offer) -> types.CodeAction:
    spot, kind = inquiry.spot, _Kind.Source if offer.is_on_whole else _Kind.QuickFix
    action = types.CodeAction(one_line(offer.title), kind, is_preferred=offer.is_preferred or None)
    if offer.edits or offer.doubtful:
        action.edit = workspace_edit(inquiry.server, spot.project, offer.edits, offer.doubtful)
    if offer.action:
        action.command = types.Command(**as_command(spot.project, spot.path, offer))
    if offer.side:
        finding, index = offer.side
        diagnostic = types.Diagnostic(
            range=inquiry.range_of(finding.locations[index]),
            message=one_line(finding.message_at(index)),
            severity=types.DiagnosticSeverity(LEVELS[finding.severity]),
            code=finding.rule,
            source=SOURCE,
        )
        action.diagnostics = [diagnostic]
    return action
