"""Insert a tiebreaker section, with the positions filled in and the verdict left to the author."""

from collections.abc import Mapping

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.features.decisions.flows.lookup import Found, find_conflict, refuse_if_settled
from tiebreak.features.decisions.flows.section import EntryPlace, entry_text, place_for, write_entry
from tiebreak.features.decisions.flows.sides import lettered_as, sides_of
from tiebreak.findings import Edit, Location
from tiebreak.outcome import Outcome
from tiebreak.session.document_edits import edited
from tiebreak.text.patterns import regex
from tiebreak.workspace.templates import render
from tiebreak.workspace.workspace import Workspace

_BLANK_VERDICT = regex(r"(?m)^\*\*Verdict\*\*: (\[.*\])$")


def insert_section(workspace: Workspace, target: Mapping[str, object]) -> Outcome:
    """Writes nothing. Where the conflict has an entry already, the outcome only shows it."""
    found = find_conflict(workspace, target)
    refuse_if_settled(found)
    place = place_for(workspace, found)
    entry = place.entry
    if entry and entry.has_verdict and entry in found.stored.exact_entries:
        at = place.document.locate(entry.section, 0, 0)
        return Outcome(f"This conflict already has an entry, at {at.brief}.", show=at)
    edit, at = blank_entry(found, place, "decisions/entry.md")
    message = f"Added an entry at {at.brief}. Fill in its verdict to decide."
    return Outcome(message, (edit,), _blank_verdict(edited(place.document, [edit]), at))


def _blank_verdict(document: Document, entry: Location) -> Location:
    """Its placeholder, which the author's first key replaces."""
    section = document.section_at(entry.line)
    found = _BLANK_VERDICT.search(section.text) if section else None
    return document.locate(section, *found.span(1)) if section and found else entry


def blank_entry(
    found: Found, place: EntryPlace, template: str, more: str = ""
) -> tuple[Edit, Location]:
    """A model's verdict is replaced only by another. One that is out of date stays as it is."""
    if place.entry and place.entry.model:
        place = replace(place, entry=None)
    sides = sides_of(found.conflict, found.analysis.dossier)
    sides = lettered_as(found.stored.record or place.entry, sides)
    key = found.key((side.value for side in sides), place.dossier)
    text = entry_text(key, render(template, sides=sides, here=place.path), {})
    return write_entry(place, found.conflict.subject, text, more)
