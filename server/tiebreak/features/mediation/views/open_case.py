"""Hovers and lenses on the conclusion in an open file. A plain plan never loads their code."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tiebreak.features.mediation.parser import dossier_name
from tiebreak.findings import Location
from tiebreak.session.project import Project
from tiebreak.session.spot import Spot
from tiebreak.session.views import Card, Offer

if TYPE_CHECKING:
    from tiebreak.features.mediation.parser.conclusion import Case


def cards(spot: Spot) -> Iterator[Card]:
    if case := case_of(spot.project, spot.path):
        from tiebreak.features.mediation.views.explanations import explanations

        yield from (Card(at, text) for at, text in explanations(case) if spot.touches(at))


def lenses(project: Project, path: str) -> Iterator[tuple[Location, Offer]]:
    """Above a conclusion's title, its gate. Above its proposal, the answers to it."""
    case = case_of(project, path)
    if case and case.conclusion:
        from tiebreak.features.mediation.rules.gate import gate_of
        from tiebreak.features.mediation.views.explanations import answers_for

        title = f"Gate: {gate_of(case.conclusion).summary}"
        yield case.at(case.conclusion.title.span), Offer(title)
        yield from answers_for(case.conclusion)


def case_of(project: Project, path: str) -> "Case | None":
    name = dossier_name(path)
    for layout, analysis in project.analyses.items():
        if layout.name == name:
            from tiebreak.features.mediation.rules.case import case_in

            return case_in(analysis.dossier)
    return None
