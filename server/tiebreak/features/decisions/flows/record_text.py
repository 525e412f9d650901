"""The text of a new record, and its summary for the person who decides."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.markers import Key, Marker
from tiebreak.features.decisions.flows.lookup import Found
from tiebreak.features.decisions.flows.sides import Side, lettered_as, sides_of
from tiebreak.features.decisions.flows.workflow import timestamp
from tiebreak.features.decisions.parser.entry import TiebreakerEntry
from tiebreak.features.decisions.parser.record import Record, read_record, record_id
from tiebreak.features.decisions.parser.workflow import Workflow
from tiebreak.features.decisions.states.blocked_tasks import Stake, stakes_in
from tiebreak.features.decisions.store import record_path
from tiebreak.findings import Edit, Location
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import affirmed_and_denied, capitalised, listed, set_off
from tiebreak.workspace.templates import Markdown, render
from tiebreak.workspace.workspace import Workspace

MAX_STAKES = 30
_ESCAPE = regex(r"\\(.)")


class Draft(Struct, frozen=True):
    key: Key
    given: str  # the author's summary, if there is one
    sides: Sequence[Side] = (Side(), Side())
    stakes: Sequence[Stake] = ()
    advised: TiebreakerEntry | None = None
    decision: str = ""  # one that the plan has kept, for a record that was lost
    explanation: str = ""  # a model's, without which its quotes may say little
    second_reading: str = ""  # the reason for its verdict

    @property
    def summary(self) -> str:
        if self.given:
            return self.given
        places = {side.value: each.at.brief for side in self.sides for each in side.passages[:1]}
        if self.explanation and places:
            return f"{self.explanation.rstrip('.')}. See {listed(places.values())}."
        if thing := affirmed_and_denied([*places]):
            adopted, rejected = places[thing], places[f"not {thing}"]
            said = f"{adopted} calls for {set_off(thing)}, but {rejected} rules it out"
        else:
            said = ", against ".join(f"{set_off(value)} in {at}" for value, at in places.items())
        return f"{capitalised(self.key.subject)}: {said}."

    def heading_of(self, side: Side) -> str:
        """A model's values are scraps of sentences, so its positions go by where they stand."""
        if not (self.explanation and side.passages):
            return side.value
        first = side.passages[0]
        return ", under ".join((first.at.path.rpartition("/")[2], *first.headings[-1:]))


def draft_of(found: Found, summary: str = "") -> Draft:
    conflict, dossier = found.conflict, found.analysis.dossier
    entry = next(iter(found.stored.exact_entries), None)
    sides = lettered_as(found.stored.record or entry, sides_of(conflict, dossier))
    key = found.key((side.value for side in sides), dossier.name)
    return Draft(
        key,
        summary,
        sides,
        stakes_in(key, conflict.locations, dossier),
        entry if entry and entry.advice else None,
        explanation=found.finding.explanation,
        second_reading=found.finding.reason,
    )


def after_edits(draft: Draft, edits: Sequence[Edit]) -> Draft:
    """Linking the record adds lines to the plan, and the record's links must allow for them."""

    def moved(at: Location) -> Location:
        above = (e for e in edits if e.at.path == at.path and _ends_before(e.at, at))
        added = sum(e.text.count("\n") - (e.at.end_line - e.at.line) for e in above)
        return replace(at, line=at.line + added, end_line=at.end_line + added)

    sides = [
        replace(side, passages=tuple(replace(p, at=moved(p.at)) for p in side.passages))
        for side in draft.sides
    ]
    stakes = [replace(stake, at=moved(stake.at)) for stake in draft.stakes]
    return replace(draft, sides=sides, stakes=stakes)


def _ends_before(edited: Location, at: Location) -> bool:
    """What is added at the end of a passage's own line comes after it."""
    return edited.end_line < at.line or (edited.end_line, edited.end_column) == (at.line, 1)


def drafted_record(
    workspace: Workspace, number: int, draft: Draft, workflow: Workflow | None
) -> Record:
    path = record_path(workspace, f"{record_id(number)}.md")
    text = render(
        "decisions/record.md",
        id=record_id(number),
        here=path,
        title=capitalised(draft.key.subject),
        marker=Markdown(Marker("conflict", draft.key).written),
        now=timestamp(),
        workflow=workflow if workflow and workflow.is_active else None,
        draft=draft,
        max_stakes=MAX_STAKES,
    )
    return read_record(Document(path, text))


def presented(draft: Draft, record: Record | None = None) -> str:
    """For a terminal or a log, where Markdown's escapes would show."""
    text = render("decisions/escalation.md", record=record, draft=draft, max_stakes=MAX_STAKES)
    return _ESCAPE.sub(r"\1", text)
