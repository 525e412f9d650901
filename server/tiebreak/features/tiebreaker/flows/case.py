"""What the judge is told of a conflict."""

import posixpath
from collections.abc import Mapping, Sequence

from msgspec import Struct

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import BINDING, bare_title
from tiebreak.documents.section import Form, Statement
from tiebreak.engine.holders import statement_at
from tiebreak.features.decisions.flows.lookup import find_conflict, refuse_if_settled
from tiebreak.features.decisions.flows.sides import Side, sides_of
from tiebreak.findings import Conflict
from tiebreak.models.gate import Gate
from tiebreak.text.patterns import regex
from tiebreak.workspace.workspace import Workspace

_BACKGROUND = regex(
    r"(?:goals?|summary|objectives?|overview|purpose|phase boundary)\b|(?:\w+ )?constraints$"
)
_QUESTION = regex(r"(?:research )?(?:question|query|topic)")


class Case(Struct, frozen=True):
    """All that the judge is told, and how to find the conflict again."""

    target: Mapping[str, object]
    subject: str
    sides: tuple[Side, ...]
    background: tuple[str, ...]
    sources: tuple[str, ...]  # names that the judge must not see
    files: Sequence[str]  # that the sides and the background are taken from
    home: str | None  # its dossier's plan
    seen: tuple[str, ...] | None  # as a finding's `sources`; empty once one is kept from models


def case_for(workspace: Workspace, target: Mapping[str, object]) -> Case:
    found = find_conflict(workspace, target)
    refuse_if_settled(found)
    conflict, dossier = found.conflict, found.analysis.dossier
    names = [posixpath.basename(path) for path in dossier.by_path]
    # Reports cite each other as `api-researcher`. A one-word name, such as plan, is just a word.
    authors = (name.rpartition(".")[0] for name in names if "-" in name)
    sources = (*dossier.by_path, *names, *authors)
    gate = Gate.of(workspace)
    withheld = gate.withheld(dossier.by_path)
    goals = [x for x in _background_of(conflict, dossier) if x.section.path not in withheld]
    sides, background = sides_of(conflict, dossier), dict.fromkeys(each.written for each in goals)
    files = sorted({at.path for at in conflict.locations} | {each.section.path for each in goals})
    seen = found.finding.sources and gate.still_open(found.finding.sources, files)
    return Case(target, conflict.subject, sides, (*background,), sources, files, dossier.home, seen)


def _background_of(conflict: Conflict, dossier: Dossier) -> list[Statement]:
    """The goal and constraints, the plan's first. A side's own line would count twice."""
    disputed = {statement_at(at, dossier) for at in conflict.locations}
    sections = sorted(dossier.sections, key=lambda section: section.path != dossier.home)
    return [
        statement
        for section in sections
        for statement in section.statements
        if statement.form not in (Form.HEADING, Form.CODE)
        and statement not in disputed
        and _is_background(statement)
    ]


def _is_background(statement: Statement) -> bool:
    """Reports have no plan yet, so their goal is the question that they were set."""
    titles = [bare_title(title) for title in (*statement.section.titles[-1:], statement.label)]
    if len(statement.section.titles) <= 1 and any(map(_QUESTION.fullmatch, titles)):
        return True
    # Deeper down, a label such as Purpose is of one table or task, and not of the whole.
    own = titles if len(statement.section.titles) <= 1 else titles[:-1]
    is_said = statement.role in BINDING and not statement.text.endswith(":")
    return is_said and any(map(_BACKGROUND.match, own))
