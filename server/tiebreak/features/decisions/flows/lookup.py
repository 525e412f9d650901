"""Finds a conflict again, after the text may have changed."""

from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import TypeVar

import msgspec
from msgspec import Struct

from tiebreak.documents.markers import Key
from tiebreak.engine.identity import Fit, identity, look_alikes, match
from tiebreak.engine.novelty import gist
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules import decided
from tiebreak.features.decisions.states.stored_states import Stored, stored_about
from tiebreak.features.decisions.store import own_records, record_at, records_layouts
from tiebreak.findings import Conflict, Finding, Location, State
from tiebreak.outcome import ActionError
from tiebreak.workspace.workspace import Analysis, Workspace

T = TypeVar("T")


class Found(Struct, frozen=True):
    analysis: Analysis
    finding: Finding
    conflict: Conflict
    path: str  # the file that was acted on
    stored: Stored

    def key(self, values: Iterable[str], dossier: str = "") -> Key:
        """To store. `values` are the conflict's, in the order of their letters."""
        conflicts = [each.conflict for each in disputes_in(self.analysis) if each.conflict]
        unlike = look_alikes(self.conflict, conflicts, self.analysis.dossier.vocabulary)
        return Key(self.conflict.subject, (*values,), dossier, unlike=unlike)


class _Target(msgspec.Struct):
    path: str
    dossier: str
    subject: str
    values: tuple[str, ...]


class _FindingTarget(msgspec.Struct):
    path: str
    rule: str
    gist: tuple[str, ...]
    column: int


def target_of_finding(finding: Finding, at: Location) -> dict[str, object]:
    """A JSON value that names any finding at one of its places, apart from the line."""
    return {"path": at.path, "rule": finding.rule, "gist": [*gist(finding)], "column": at.column}


def find_finding(
    workspace: Workspace, target: Mapping[str, object], line: int
) -> tuple[Snapshot, Finding, Location]:
    """The one that `target_of_finding` named, nearest to that line."""
    named = _read(target, _FindingTarget, "a finding")
    found = [
        (analysis.dossier, finding, at)
        for analysis in analyses_of(workspace, named.path)
        for finding in analysis.findings
        if finding.rule == named.rule and gist(finding) == named.gist
        for at in finding.locations
        if at.path == named.path
    ]
    if not found:
        raise ActionError(f"This {named.rule} finding has changed or is no longer in the text.")
    return min(
        found, key=lambda each: (abs(each[2].line - line), abs(each[2].column - named.column))
    )


def analyses_of(workspace: Workspace, path: str) -> list[Analysis]:
    """Those that may have a finding in a file, be it a plan, a record or the state file."""
    if not _is_inside(path):
        return []
    return [*map(workspace.analyse, (*workspace.layouts_about(path), *records_layouts(workspace)))]


def _read(target: Mapping[str, object], shape: type[T], what: str) -> T:
    try:
        return msgspec.convert(target, shape)
    except msgspec.ValidationError as error:
        raise ActionError(f"This does not name {what}: {error}.") from error


def _is_inside(path: str) -> bool:
    return not PurePath(path).anchor and ".." not in PurePath(path).parts


def target_of(conflict: Conflict, path: str) -> dict[str, object]:
    """A JSON value that names a conflict, and the file from which it is acted on."""
    return {
        "path": path,
        "dossier": conflict.dossier,
        "subject": conflict.subject,
        "values": list(conflict.values),
    }


def find_conflict(
    workspace: Workspace, target: Mapping[str, object], *, even_if_changed: bool = False
) -> Found:
    """The conflict that `target_of` named. Raises `ActionError` if it has left the text."""
    named = _read(target, _Target, "a conflict")
    key = Key(named.subject, named.values)
    for layout in workspace.layouts_about(named.path) if _is_inside(named.path) else ():
        if layout.name != named.dossier:
            continue
        analysis = workspace.analyse(layout)
        findings = disputes_in(analysis)
        conflicts = [finding.conflict for finding in findings if finding.conflict]
        found = match(key, conflicts, analysis.dossier)
        if found and (found.fit is Fit.SAME or even_if_changed):
            stored = stored_about(conflicts, analysis.dossier, own_records.of(analysis.dossier))
            finding, conflict = findings[found.which], conflicts[found.which]
            about = stored.get(identity(conflict), Stored())
            return Found(analysis, finding, conflict, named.path, about)
        for finding in analysis.findings:
            lone = finding.conflict if finding.rule == decided.RULE.name else None
            if lone and lone.subject == named.subject:
                raise ActionError(f"The conflict over “{named.subject}” is already {finding.note}.")
    raise ActionError(
        f"The conflict over “{named.subject}” has changed or is no longer in the text."
    )


def disputes_in(analysis: Analysis) -> list[Finding]:
    """The conflicts between passages. A lone passage that goes against a decision is none."""
    findings = (*analysis.findings, *analysis.settled)
    return [each for each in findings if each.conflict and each.rule != decided.RULE.name]


def find_record(workspace: Workspace, path: str) -> Record:
    if record := record_at(workspace, path):
        return record
    raise ActionError(f"{path} is not a record that can be read.")


def refuse_if_settled(found: Found) -> None:
    if found.finding.state in (State.DECIDED, State.DISMISSED):
        how = found.finding.note.rstrip(".") or found.finding.state
        raise ActionError(f"The conflict over “{found.conflict.subject}” is already {how}.")
