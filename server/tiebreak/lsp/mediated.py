"""Which files are conclusions or reports. A plain plan never loads the code for those."""

import posixpath
from typing import TYPE_CHECKING

from tiebreak.documents.kinds import Kind, stem_of
from tiebreak.features.mediation.parser import dossier_name
from tiebreak.features.mediation.parser.grouping import brief_in
from tiebreak.lsp.project import Project
from tiebreak.text.patterns import regex
from tiebreak.workspace.workspace import Workspace

if TYPE_CHECKING:
    from tiebreak.features.mediation.rules.case import Case

MAX_RIVALS = 5  # more would not fit in a menu
_OF_A_TEAM = regex(r"\b(?:alpha|beta|team|report)\b|^session-[23]-handoff$")


def case_of(project: Project, path: str) -> "Case | None":
    name = dossier_name(path)
    for layout, analysis in project.analyses.items():
        if layout.name == name:
            from tiebreak.features.mediation.rules.case import case_in

            return case_in(analysis.dossier)
    return None


def is_report(workspace: Workspace, path: str) -> bool:
    """Any file can be mediated. These are the ones on which that is offered unasked."""
    kind = workspace.files.affiliation(path).kind
    return kind is Kind.RESEARCH or (kind is None and bool(_OF_A_TEAM.search(stem_of(path))))


def rivals_of(workspace: Workspace, path: str) -> list[str]:
    """The files beside a report that it might be weighed against: its like, else any."""
    folder, files = posixpath.dirname(path), workspace.files
    own = (path, brief_in(folder, files))
    others = [
        each
        for each in files.within(folder)
        if each not in own and not files.affiliation(each).merges_reports
        if not ((member := files.affiliation(each).mediation) and member.is_whole)
    ]
    alike = [each for each in others if is_report(workspace, each)]
    return (alike if alike and is_report(workspace, path) else others)[:MAX_RIVALS]
