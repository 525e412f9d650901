"""Say that a conflict is none, with a marker beside its text."""

from collections.abc import Mapping

from msgspec.structs import replace

from tiebreak.actions.editing import edited
from tiebreak.actions.lookup import Found, disputes_in, find_conflict, refuse_if_settled
from tiebreak.actions.outcome import ActionError, Outcome
from tiebreak.findings import Edit, Location, State
from tiebreak.formats.dismissals import KIND, dismissals_in
from tiebreak.formats.document import Document
from tiebreak.formats.marker_places import place_for_marker
from tiebreak.formats.markers import Marker
from tiebreak.states.matching import identity
from tiebreak.text.escaping import one_line
from tiebreak.workspace.workspace import Workspace


def dismiss(workspace: Workspace, target: Mapping[str, object], why: str, line: int = 0) -> Outcome:
    """Writes nothing. With no reason, `show` is the place to type one. `line` is the side meant."""
    found = find_conflict(workspace, target)
    conflict, subject = found.conflict, found.conflict.subject
    if found.finding.state is State.DISMISSED:
        return Outcome(f"The conflict over {subject} is already dismissed.")
    refuse_if_settled(found)
    if record := found.stored.record:
        raise ActionError(
            f"The conflict over {subject} is escalated as {record.id}. If it is none, decide that "
            "record for another direction, and say so."
        )
    at = _side(found, line)
    document = found.analysis.dossier.by_path[at.path]
    marker = Marker(KIND, found.key(conflict.values), {"why": one_line(why)})
    edit = _beside(document, at, marker.written)
    after = edited(document, [edit])
    for written in after.collect(dismissals_in):
        place = after.locate(written.section, *written.span)
        if place.quote == marker.written:
            if written.why:
                return Outcome(f"Dismissed {subject}, with a marker at {place.brief}.", (edit,))
            column = place.end_column - len('" -->')
            blank = replace(place, column=column, end_column=column, quote="")
            return Outcome(f'Dismissed {subject}. Now say why, in why="".', (edit,), blank)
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
