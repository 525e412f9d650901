"""Above a conclusion's title, its gate. Above its proposal, the answers to it."""

from collections.abc import Iterator

from tiebreak.lsp.lenses import Lens
from tiebreak.lsp.mediated import case_of
from tiebreak.lsp.steps import as_command
from tiebreak.session.project import Project


def lenses(project: Project, path: str) -> Iterator[Lens]:
    case = case_of(project, path)
    if case and case.conclusion:
        from tiebreak.features.mediation.flows.explaining import answers_for
        from tiebreak.features.mediation.rules.gate import gate_of

        title = f"Gate: {gate_of(case, case.conclusion).summary}"
        yield Lens(case.at(case.conclusion.title.span), {"title": title, "command": ""})
        for at, offer in answers_for(case):
            yield Lens(at, as_command(project, path, offer))
