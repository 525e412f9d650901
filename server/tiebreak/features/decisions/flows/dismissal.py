"""Say that a finding is no fault, with a marker beside its text."""

from collections.abc import Mapping

from msgspec.structs import replace

from tiebreak.documents.dismissals import KIND, dismissals_in
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.marker_places import place_for_marker
from tiebreak.documents.markers import Key, Marker
from tiebreak.engine.dispute import shortened
from tiebreak.engine.holders import statement_at
from tiebreak.engine.identity import identity
from tiebreak.features.decisions.flows.lookup import (
    Found,
    disputes_in,
    find_conflict,
    find_finding,
    refuse_if_settled,
)
from tiebreak.features.decisions.states.dismissals import INSTEAD, key_of
from tiebreak.findings import Conflict, Edit, Finding, Location, Passage, State
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.document_edits import edited
from tiebreak.text.escaping import one_line
from tiebreak.workspace.workspace import Workspace


def dismiss(workspace: Workspace, target: Mapping[str, object], why: str, line: int = 0) -> Outcome:
    """Writes nothing. With no reason, `show` is the place to type one. `line` is the side meant."""
    reason = {"why": one_line(why)}
    if "rule" in target:
        return _dismiss_finding(*find_finding(workspace, target, line), reason)
    found = find_conflict(workspace, target)
    conflict, subject, dossier = found.conflict, found.conflict.subject, found.analysis.dossier
    if found.finding.state is State.DISMISSED:
        return Outcome(f"The conflict over “{subject}” is already dismissed.")
    refuse_if_settled(found)
    if record := found.stored.record:
        raise ActionError(
            f"The conflict over “{subject}” is escalated as {record.id}. If it is none, decide "
            "that record for another direction, and say so."
        )
    for left in left_behind(conflict):
        if left.at.path == found.path and left.at.line <= line <= left.at.end_line:
            outcome = _dismiss_line(dossier, subject, left.at, left.changed_to, reason)
            if others := len(left_behind(conflict)) - 1:
                more = f" To cover the other {others} too, dismiss {edit_in(conflict).brief}."
                return replace(outcome, message=outcome.message + more)
            return outcome
    marker = Marker(KIND, found.key(conflict.values), reason)
    return _marked(dossier, _side(found, line), marker, f"“{subject}”")


def left_behind(conflict: Conflict) -> list[Passage]:
    """The lines that only an edit has put in doubt."""
    return [p for position in conflict.positions for p in position.passages if p.changed_to]


def edit_in(conflict: Conflict) -> Location:
    """A side that stands for the whole conflict, as no line that is left behind does."""
    return next(p.at for each in conflict.positions for p in each.passages if not p.changed_to)


def _dismiss_finding(
    dossier: Dossier, finding: Finding, at: Location, reason: dict[str, str]
) -> Outcome:
    if finding.conflict:
        return _dismiss_line(dossier, finding.conflict.subject, at, finding.winner, reason)
    if instead := INSTEAD.get(finding.rule):
        raise ActionError(f"{finding.rule} is not dismissed. {instead}.")
    if finding.state is State.DISMISSED:
        return Outcome("This finding is already dismissed.")
    # A marker cannot go into a file that is not Markdown, or cannot be read.
    readable = {*(each.path for each in dossier.documents), *dossier.outside}
    side = next((each for each in (at, *finding.locations) if each.path in readable), None)
    if side is None:
        raise ActionError(
            f"{at.path} can hold no marker. Set the severity of {finding.rule} instead."
        )
    marker = Marker(KIND, key_of(finding), {"rule": finding.rule, **reason})
    return _marked(dossier, side, marker, f"this {finding.rule} finding")


def _dismiss_line(
    dossier: Dossier, subject: str, at: Location, against: str, reason: dict[str, str]
) -> Outcome:
    statement = statement_at(at, dossier)
    if statement is None:
        raise ActionError(f"There is no statement to dismiss at {at.brief}.")
    key = Key(subject, (shortened(at.quote), shortened(against)))
    marker = Marker(KIND, key, {"line": shortened(statement.written), **reason})
    return _marked(dossier, at, marker, f"“{subject}” on this line")


def _marked(dossier: Dossier, at: Location, marker: Marker, what: str) -> Outcome:
    document = dossier.by_path[at.path]
    edit = _beside(document, at, marker.written)
    after = edited(document, [edit])
    for written in after.collect(dismissals_in):
        place = after.locate(written.section, *written.span)
        if place.quote == marker.written and place.line >= edit.at.line:
            if written.why:
                return Outcome(f"Dismissed {what}, with a marker at {place.brief}.", (edit,))
            column = place.end_column - len('" -->')
            blank = replace(place, column=column, end_column=column, quote="")
            return Outcome(f'Dismissed {what}. Now say why, in why="".', (edit,), blank)
    raise ActionError(f"There is no place for a marker beside {at.brief}. Try another side.")


def _side(found: Found, line: int) -> Location:
    """A file that is shared with other dossiers is no place for this one's marker."""
    conflicts = (each.conflict for each in disputes_in(found.analysis) if each.conflict)
    sides = (at for c in conflicts if identity(c) == identity(found.conflict) for at in c.locations)
    own = [at for at in sides if at.path in found.analysis.layout.own]
    return min(own, key=lambda at: (at.path != found.path, not at.line <= line <= at.end_line))


def _beside(document: Document, at: Location, marker: str) -> Edit:
    above, indent = place_for_marker(document, at)
    lines = document.source.lines
    if indent or not "".join(lines[above - 1 : above]).strip():
        column = len(lines[above - 2]) + 1
        end = Location(at.path, above - 1, column, above - 1, column)
        return Edit(end, f"\n{indent}{marker}" if indent else f"\n\n{marker}")
    gap = "\n" if lines[above - 2].strip() else ""
    return Edit(Location(at.path, above, 1, above, 1), f"{gap}{marker}\n\n")
