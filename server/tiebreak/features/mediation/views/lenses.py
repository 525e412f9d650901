"""Above a conclusion's title, its gate. Above its proposal, the answers to it."""

from collections.abc import Iterator

from tiebreak.features.mediation.views.open_case import case_of
from tiebreak.findings import Location
from tiebreak.session.project import Project
from tiebreak.session.views import Offer


def lenses(project: Project, path: str) -> Iterator[tuple[Location, Offer]]:
    case = case_of(project, path)
    if case and case.conclusion:
        from tiebreak.features.mediation.rules.gate import gate_of
        from tiebreak.features.mediation.views.explanations import answers_for

        title = f"Gate: {gate_of(case.conclusion).summary}"
        yield case.at(case.conclusion.title.span), Offer(title)
        yield from answers_for(case.conclusion)
