"""Finds a conflict again, after the text may have changed."""

from collections.abc import Iterable, Mapping
from pathlib import PurePath

import msgspec
from msgspec import Struct

from tiebreak.actions.outcome import ActionError
from tiebreak.features.conflicts import decided
from tiebreak.findings import Conflict, Finding, State
from tiebreak.formats.markers import Key
from tiebreak.formats.record import Record
from tiebreak.states.matching import Fit, look_alikes, match
from tiebreak.states.stored import Stored, stored_about
from tiebreak.workspace.records import record_at
from tiebreak.workspace.workspace import Analysis, Workspace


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
    try:
        named = msgspec.convert(target, _Target)
    except msgspec.ValidationError as error:
        raise ActionError(f"This does not name a conflict: {error}.") from error
    key = Key(named.subject, named.values)
    inside = not PurePath(named.path).anchor and ".." not in PurePath(named.path).parts
    for layout in workspace.layouts_of(named.path) if inside else ():
        if layout.name != named.dossier:
            continue
        analysis = workspace.analyse(layout)
        findings = disputes_in(analysis)
        conflicts = [finding.conflict for finding in findings if finding.conflict]
        found = match(key, conflicts, analysis.dossier)
        if found and (found.fit is Fit.SAME or even_if_changed):
            stored = stored_about(conflicts, analysis.dossier, analysis.records)
            index = found.which
            about = stored.get(index, Stored())
            return Found(analysis, findings[index], conflicts[index], named.path, about)
        for finding in analysis.findings:
            lone = finding.conflict if finding.rule == decided.RULE.name else None
            if lone and lone.subject == named.subject:
                raise ActionError(f"The conflict over {named.subject} is already {finding.note}.")
    raise ActionError(f"The conflict over {named.subject} has changed or is no longer in the text.")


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
        raise ActionError(f"The conflict over {found.conflict.subject} is already {how}.")
