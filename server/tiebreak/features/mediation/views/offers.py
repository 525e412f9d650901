"""Mediating from a report's first heading, and revising or answering in a conclusion."""

import posixpath
from collections.abc import Iterator

from tiebreak.features.mediation.flows.rivals import is_report, rivals_of
from tiebreak.features.mediation.views.open_case import case_of
from tiebreak.session.spot import Spot
from tiebreak.session.views import Offer

RANK = 85
_MIN_REMARKS = 20  # characters; a selected word is being edited


def offers(spot: Spot) -> Iterator[Offer]:
    case, workspace = case_of(spot.project, spot.path), spot.project.workspace
    if case and case.conclusion:
        from tiebreak.features.mediation.views.explanations import answers_for, revisions_for

        offers = (*answers_for(case.conclusion), *revisions_for(case.conclusion))
        yield from (offer for at, offer in offers if at.line == spot.start[0])
        # The protocol cannot ask for text, so remarks may be typed in the file and selected.
        selected = spot.selected_text
        if len(selected.strip()) >= _MIN_REMARKS:
            yield Offer("Revise on the selected remarks", "reviseConclusion", ([], selected))
    elif is_report(workspace, spot.path) and _is_on_title(spot):
        for path in rivals_of(workspace, spot.path):
            name = posixpath.basename(path)
            yield Offer(f"Mediate between this and {name}", "mediate", ({"second": path},))
        yield Offer("Verify this report alone", "mediate", ({"second": ""},))


def _is_on_title(spot: Spot) -> bool:
    return spot.document.title in spot.document.statements_at(spot.start[0])
