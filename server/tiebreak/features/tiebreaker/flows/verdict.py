"""Writes a verdict as an entry of the tiebreaker section."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.markers import Key
from tiebreak.features.decisions.flows.lookup import Found, find_conflict, refuse_if_settled
from tiebreak.features.decisions.flows.section import (
    EntryPlace,
    entry_text,
    place_for,
    whole_section,
    write_entry,
)
from tiebreak.features.decisions.flows.sides import Side, lettered_as
from tiebreak.features.tiebreaker.flows.judgment import Verdict
from tiebreak.outcome import Outcome
from tiebreak.text.phrases import capitalised
from tiebreak.workspace.templates import render
from tiebreak.workspace.workspace import Workspace


class Destination(Struct, frozen=True):
    """By default, a verdict goes into its dossier's plan."""

    into: str | None = None  # in place of the plan
    fallback: str | None = None  # if there is no plan
    is_optional: bool = False  # if there is no plan, nothing is written

    def is_written(self, home: str | None) -> bool:
        return bool(self.into or home) or not self.is_optional

    def place(self, workspace: Workspace, found: Found) -> EntryPlace:
        has_a_place = found.analysis.dossier.home or found.stored.entry
        return place_for(workspace, found, self.into or (None if has_a_place else self.fallback))


def as_section(verdicts: Sequence[Verdict]) -> str:
    """For a reader to paste, where there is no plan to put it in."""
    entries = []
    for verdict in verdicts:
        case = verdict.case
        entries.append((case.subject, _entry(verdict, case.sides, Key(case.subject, ()), "")))
    return whole_section(entries)


def place_verdict(workspace: Workspace, verdict: Verdict, destination: Destination) -> Outcome:
    """Edits against the text as it is now; call it again if they were refused as stale.

    A verdict whose positions changed in the meantime is placed, and shows as out of date.
    """
    case = verdict.case
    found = find_conflict(workspace, case.target, even_if_changed=True)
    refuse_if_settled(found)
    place = destination.place(workspace, found)
    earlier = place.entry or found.stored.record
    sides = lettered_as(earlier, case.sides)
    text = _entry(verdict, sides, found.key((), place.dossier), place.path)
    edit, at = write_entry(place, case.subject, text)
    message = f"{capitalised(case.subject)}: {verdict.summary}. See {at.brief}."
    return Outcome(message, (edit,), at, whole_section([(case.subject, text)]))


def _entry(verdict: Verdict, sides: Sequence[Side], key: Key, path: str) -> str:
    key = replace(key, subject=verdict.case.subject, values=tuple(side.value for side in sides))
    body = render("tiebreaker/verdict.md", sides=sides, verdict=verdict, here=path)
    return entry_text(key, body, {"model": verdict.model})
