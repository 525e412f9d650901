"""What can be done about a conflict: ask, insert a section, escalate, decide, dismiss."""

from collections.abc import Iterator

from lsprotocol import types

from tiebreak.features.decisions.flows.offers import offers_for
from tiebreak.lsp.code_actions import command, quick_fix
from tiebreak.session.spot import Spot

RANK = 20


def actions(spot: Spot) -> Iterator[types.CodeAction]:
    titles: set[str] = set()
    for finding, index in spot.findings_near():
        for offer in offers_for(spot.project.workspace, finding, finding.locations[index]):
            title = offer.title
            if title in titles and finding.conflict:
                title = f"{title} ({finding.conflict.subject})"
            titles.add(title)
            action = quick_fix(title, spot, finding, index)
            action.command = command(action.title, offer.action, spot, *offer.arguments)
            yield action
