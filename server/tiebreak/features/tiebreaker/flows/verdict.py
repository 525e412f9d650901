"""One conflict's verdict: `case_for`, then `judge`, then `place_verdict`."""

import posixpath
from collections.abc import Mapping, Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.markers import Key
from tiebreak.features.decisions.flows.lookup import find_conflict, refuse_if_settled
from tiebreak.features.decisions.flows.section import (
    entry_text,
    place_for,
    whole_section,
    write_entry,
)
from tiebreak.features.decisions.flows.sides import Side, background_of, lettered_as, sides_of
from tiebreak.features.review.flows.verdict_schema import CONFIDENCE
from tiebreak.features.tiebreaker.flows.judgment import Case, Opinion, opinions_on
from tiebreak.models.gate import Gate
from tiebreak.models.model import Model
from tiebreak.outcome import Outcome
from tiebreak.text.phrases import capitalised
from tiebreak.workspace.templates import render
from tiebreak.workspace.workspace import Workspace

__all__ = ["Case", "Verdict", "as_section", "case_for", "judge", "place_verdict"]


class Verdict(Struct, frozen=True):
    case: Case
    opinions: tuple[Opinion, ...]  # one for each order that was asked
    model: str
    day: date

    @property
    def is_undecided(self) -> bool:
        return len({opinion.winner for opinion in self.opinions}) > 1

    @property
    def confidence(self) -> str:
        levels = (opinion.confidence for opinion in self.opinions)
        return "LOW" if self.is_undecided else min(levels, key=CONFIDENCE.index)

    @property
    def summary(self) -> str:
        winner = self.opinions[0].winner
        if self.is_undecided:
            return "undecided, because the model's answer changed with the order"
        advice = f"advises {winner.value}" if winner else "sees no conflict"
        return f"the model {advice}, with {self.confidence.lower()} confidence"


def case_for(workspace: Workspace, target: Mapping[str, object]) -> Case:
    found = find_conflict(workspace, target)
    refuse_if_settled(found)
    conflict, dossier = found.conflict, found.analysis.dossier
    names = [posixpath.basename(path) for path in dossier.by_path]
    # Reports cite each other as `api-researcher`. A one-word name, such as plan, is just a word.
    authors = (name.rpartition(".")[0] for name in names if "-" in name)
    sources = (*dossier.by_path, *names, *authors)
    withheld = Gate.of(workspace).withheld(dossier.by_path)
    goals = [each for each in background_of(conflict, dossier) if each.section.path not in withheld]
    sides, background = sides_of(conflict, dossier), dict.fromkeys(each.written for each in goals)
    files = {at.path for at in conflict.locations} | {each.section.path for each in goals}
    return Case(target, conflict.subject, sides, (*background,), sources, (*sorted(files),))


async def judge(case: Case, model: Model) -> Verdict:
    return Verdict(case, (*await opinions_on(case, model),), model.name, date.today())


def as_section(verdicts: Sequence[Verdict]) -> str:
    """For a reader to paste, where there is no plan to put it in."""
    sections = [
        whole_section(
            each.case.subject, _entry(each, each.case.sides, Key(each.case.subject, ()), "")
        )
        for each in verdicts
    ]
    entries = [section.partition("\n\n")[2] for section in sections]
    return "\n".join([*sections[:1], *entries[1:]])


def place_verdict(workspace: Workspace, verdict: Verdict, into: str | None = None) -> Outcome:
    """Edits against the text as it is now; call it again if they were refused as stale.

    A verdict whose positions changed in the meantime is placed, and shows as out of date.
    """
    case = verdict.case
    found = find_conflict(workspace, case.target, even_if_changed=True)
    refuse_if_settled(found)
    place = place_for(workspace, found, into)
    earlier = place.entry or found.stored.record
    sides = lettered_as(earlier.key if earlier else None, case.sides)
    text = _entry(verdict, sides, found.key((), place.dossier), place.path)
    edit, at = write_entry(place, case.subject, text)
    message = f"{capitalised(case.subject)}: {verdict.summary}. See {at.brief}."
    return Outcome(message, (edit,), at, whole_section(case.subject, text))


def _entry(verdict: Verdict, sides: Sequence[Side], key: Key, path: str) -> str:
    key = replace(key, subject=verdict.case.subject, values=tuple(side.value for side in sides))
    body = render("tiebreaker/verdict.md", sides=sides, verdict=verdict, here=path)
    return entry_text(key, body, {"model": verdict.model})
