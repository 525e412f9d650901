"""Merging a folder's reports, for editors that reach commands only through code actions."""

from collections.abc import Iterator

from tiebreak.features.synthesis.parser.research import is_research
from tiebreak.features.synthesis.parser.shape import Shape, shape_of
from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 80
TITLE = "Synthesize this folder's reports"


def offers(spot: Spot) -> Iterator[Offer]:
    """On a synthesis's or a report's first heading, and wherever a synthesis is behind."""
    document, title = spot.document, spot.document.title
    here = document.statements_at(spot.start[0])
    is_on_title = title in here
    is_of_a_round = is_on_title and (
        shape_of(document) not in (None, Shape.SUMMARY) or is_research(document)
    )
    is_behind = any(
        finding.rule.startswith("synthesis/") and not finding.conflict
        for finding, _ in spot.findings_near()
    )
    if is_of_a_round or is_behind:
        yield Offer(TITLE, "synthesize", ({},))
