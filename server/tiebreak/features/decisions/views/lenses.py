"""Above each side of a conflict, its state and the next step. Above a record, how to decide it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.features.decisions.store import record_at, records_of
from tiebreak.features.decisions.views.steps import (
    decisions_for,
    is_pressing,
    show_sides,
    steps_for,
)
from tiebreak.findings import Conflict, Finding, Location, State
from tiebreak.session.project import Project
from tiebreak.session.views import Offer, place
from tiebreak.text.escaping import shortened
from tiebreak.text.phrases import capitalised

RANK = 10
_MAX_SUBJECT = 40


def lenses(project: Project, path: str) -> Iterator[tuple[Location, Offer]]:
    yield from _on_conflicts(project, path)
    if record := record_at(project.workspace, path):
        for offer in decisions_for(record):
            # The record's id is right below, and the line is short.
            yield record.title_at, replace(offer, title=offer.title.replace(f" {record.id}", "", 1))


def _on_conflicts(project: Project, path: str) -> Iterator[tuple[Location, Offer]]:
    seen = set()
    for analysis in project.analyses.values():
        for finding in filter(is_pressing, analysis.findings):
            assert finding.conflict
            for at in _places(finding, finding.conflict, path):
                if (at, finding.conflict.subject) in seen:
                    continue
                seen.add((at, finding.conflict.subject))
                subject = shortened(capitalised(finding.conflict.subject), _MAX_SUBJECT)
                title = f"{finding.state.capitalize()} conflict: {subject}"
                yield at, show_sides(project, finding, at, title)
                if finding.state is State.ESCALATED:
                    yield from ((at, each) for each in _to_the_record(project, finding))
                else:
                    steps = steps_for(project, analysis, finding, at)
                    yield from ((at, step) for step in steps[:1])


def _places(finding: Finding, conflict: Conflict, path: str) -> list[Location]:
    """The first flagged place of each position in the file."""
    here = [at for at in finding.locations if at.path == path]
    firsts = (
        min((each.at for each in position.passages if each.at in here), default=None)
        for position in conflict.positions
    )
    return [at for at in firsts if at] or here[:1]


def _to_the_record(project: Project, finding: Finding) -> Iterator[Offer]:
    for record in records_of(project.workspace):
        if record.id == finding.record:
            places = [place(project, record.title_at)]
            yield Offer(f"Decide in {record.id}", "showSides", (places,), record.path)
