"""For an editor that cannot show a question: the answer to it, as a code action."""

from collections.abc import Iterator

from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 0


def offers(spot: Spot) -> Iterator[Offer]:
    for each in spot.session.consent.unanswered:
        yield Offer(f"Agree to send passages to {each}", "agree", (each,))
