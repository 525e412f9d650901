"""The conclusion in an open file. A plain plan never loads the code for one."""

from typing import TYPE_CHECKING

from tiebreak.features.mediation.parser import dossier_name
from tiebreak.session.project import Project

if TYPE_CHECKING:
    from tiebreak.features.mediation.parser.conclusion import Case


def case_of(project: Project, path: str) -> "Case | None":
    name = dossier_name(path)
    for layout, analysis in project.analyses.items():
        if layout.name == name:
            from tiebreak.features.mediation.rules.case import case_in

            return case_in(analysis.dossier)
    return None
