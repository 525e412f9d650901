"""Which files are reports, and which a report might be weighed against."""

import posixpath

from tiebreak.documents.kinds import Kind, stem_of
from tiebreak.features.mediation.parser.grouping import brief_in
from tiebreak.text.patterns import regex
from tiebreak.workspace.workspace import Workspace

_OF_A_TEAM = regex(r"\b(?:alpha|beta|team|report)\b|^session-[23]-handoff$")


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
        if not files.affiliation(each).is_apart
    ]
    alike = [each for each in others if is_report(workspace, each)]
    return alike if alike and is_report(workspace, path) else others
