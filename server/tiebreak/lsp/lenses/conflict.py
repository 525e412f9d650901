"""Above each side of a conflict: its state, which shows the sides, and the next step."""

from collections.abc import Iterator

from tiebreak.features.decisions.store import records_of
from tiebreak.findings import Conflict, Finding, Location, State
from tiebreak.lsp.lenses import Lens
from tiebreak.lsp.steps import as_command, is_pressing, place, show_sides, steps_for
from tiebreak.session.project import Project
from tiebreak.session.views import Offer
from tiebreak.text.escaping import shortened

_MAX_SUBJECT = 40


def lenses(project: Project, path: str) -> Iterator[Lens]:
    seen = set()
    for analysis in project.analyses.values():
        for finding in filter(is_pressing, analysis.findings):
            assert finding.conflict
            for at in _places(finding, finding.conflict, path):
                if (at, finding.conflict.subject) in seen:
                    continue
                seen.add((at, finding.conflict.subject))
                subject = shortened(finding.conflict.subject, _MAX_SUBJECT)
                title = f"{finding.state.capitalize()} conflict: {subject}"
                yield Lens(at, show_sides(project, finding, at, title))
                if finding.state is State.ESCALATED:
                    yield from _to_the_record(project, finding, at)
                else:
                    steps = steps_for(project, analysis, finding, at)
                    yield from (Lens(at, step) for step in steps[:1])


def _places(finding: Finding, conflict: Conflict, path: str) -> list[Location]:
    """The first flagged place of each position in the file."""
    here = [at for at in finding.locations if at.path == path]
    firsts = (
        min((each.at for each in position.passages if each.at in here), default=None)
        for position in conflict.positions
    )
    return [at for at in firsts if at] or here[:1]


def _to_the_record(project: Project, finding: Finding, at: Location) -> Iterator[Lens]:
    for record in records_of(project.workspace):
        if record.id == finding.record:
            offer = Offer(
                f"Decide in {record.id}", "showSides", ([place(project, record.title_at)],)
            )
            yield Lens(at, as_command(project, record.path, offer))
