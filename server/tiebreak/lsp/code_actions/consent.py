"""For an editor that cannot show a question: the answer to it, as a code action."""

from collections.abc import Iterator

from lsprotocol import types

from tiebreak.lsp.code_actions import offered
from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 0


def actions(spot: Spot) -> Iterator[types.CodeAction]:
    titles = {each: f"Agree to send passages to {each}" for each in spot.session.consent.unanswered}
    return offered(spot, (Offer(title, "agree", (each,)) for each, title in titles.items()))
