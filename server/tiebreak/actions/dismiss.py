"""Say that a conflict is none, with a marker beside its text."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from tiebreak.actions.editing import edited
from tiebreak.actions.lookup import Found, disputes_in, find_conflict, refuse_if_settled
from tiebreak.actions.outcome import ActionError, Outcome
from tiebreak.findings import Edit, Location, State
from tiebreak.formats.dismissals import KIND, dismissals_in
from tiebreak.formats.document import Document
from tiebreak.formats.markers import Key, Marker
from tiebreak.formats.section import Section
from tiebreak.states.matching import identity
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex
from tiebreak.workspace.workspace import Workspace

_BULLETS = regex(r"[ \t]*(?:(?:[-*+•]|\d+[.)])[ \t]+)*")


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
    marker = Marker(KIND, Key(subject, conflict.values), {"why": one_line(why)})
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
    """Inside a list item, so that the list stays one. Else outside the block, as a paragraph."""
    section = document.section_at(at.line)
    assert section
    first = document.first_line_of[section]
    offset = section.line_starts[at.line - first] + at.column - 1
    top = next((b for b in section.parsed.blocks if offset < b.end), None)
    if section.is_front_matter or top is None or top.shape is Shape.HEADING:
        end = len(section.text[: top.end if top else None].rstrip())
        return _after_line(document, section, end, f"\n\n{marker}", "\n")
    around = [block for block in top.walk() if block.start <= offset < block.end]
    if paragraph := _item_paragraph(around):
        line = document.source.lines[first - 1 + section.line_and_column(paragraph.start)[0]]
        bullets = _BULLETS.match(line)
        if bullets and not line[bullets.end() :].startswith(">"):
            indent = re.sub(r"\S", " ", bullets[0])
            end = len(section.text[: paragraph.end].rstrip())
            return _after_line(document, section, end, f"\n{indent}{marker}", "")
    line_number, lines = first + section.line_and_column(top.start)[0], document.source.lines
    while line_number > first and lines[line_number - 2].lstrip().startswith(">"):
        line_number -= 1
    gap = "\n" if line_number > 1 and lines[line_number - 2].strip() else ""
    return Edit(Location(at.path, line_number, 1, line_number, 1), f"{gap}{marker}\n\n")


def _item_paragraph(around: list[Block]) -> Block | None:
    """The paragraph itself, or for a table or fence in an item, the item's first."""
    item = next((block for block in reversed(around) if block.shape is Shape.ITEM), None)
    candidates = (around[-1], *item.children[:1]) if item else ()
    return next((block for block in candidates if block.shape is Shape.PARAGRAPH), None)


def _after_line(document: Document, section: Section, offset: int, text: str, gap: str) -> Edit:
    """`gap` is added where the next line is not blank."""
    line, lines = document.locate(section, offset, offset).line, document.source.lines
    column = len(lines[line - 1]) + 1
    closing = gap if line < len(lines) and lines[line].strip() else ""
    return Edit(Location(document.path, line, column, line, column), text + closing)
