"""One module a source of code actions. Each has `actions(spot)`, and a `RANK`: lowest first."""

from collections.abc import Iterable, Iterator

from lsprotocol import types

from tiebreak.findings import Finding
from tiebreak.lsp.diagnostics import LEVELS, SOURCE
from tiebreak.lsp.places import range_of
from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer
from tiebreak.text.escaping import one_line


def quick_fix(title: str, spot: Spot, finding: Finding, index: int) -> types.CodeAction:
    """An action for one side of a finding, still without its edit or command."""
    diagnostic = types.Diagnostic(
        range=range_of(spot.project.ruler(spot.path), finding.locations[index]),
        message=one_line(finding.message_at(index)),
        severity=types.DiagnosticSeverity(LEVELS[finding.severity]),
        code=finding.rule,
        source=SOURCE,
    )
    return types.CodeAction(one_line(title), types.CodeActionKind.QuickFix, [diagnostic])


def offered(spot: Spot, offers: Iterable[Offer]) -> Iterator[types.CodeAction]:
    for offer in offers:
        title = one_line(offer.title)
        run = command(title, offer.action, spot, *offer.arguments)
        yield types.CodeAction(title, types.CodeActionKind.QuickFix, command=run)


def command(title: str, action: str, spot: Spot, *arguments: object) -> types.Command:
    return types.Command(
        title=title, command=f"tiebreak.{action}", arguments=[spot.uri, *arguments]
    )
