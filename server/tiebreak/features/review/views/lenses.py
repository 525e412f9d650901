"""On the title of a plan with unread text, the review and its size."""

from collections.abc import Iterator

from tiebreak.features.review.coverage import coverage_of
from tiebreak.findings import Location
from tiebreak.session.project import Project
from tiebreak.session.views import Offer
from tiebreak.text.phrases import counted

RANK = 5


def lenses(project: Project, path: str) -> Iterator[tuple[Location, Offer]]:
    analysis = next((each for at, each in project.analyses.items() if path in at.own), None)
    coverage = coverage_of(analysis.dossier) if analysis else None
    document = project.workspace.document(path)
    if not (coverage and document and project.workspace.settings.allow_models):
        return
    if coverage.is_complete or coverage.is_finished:
        return
    titled = next((section for section in document.sections if section.heading), None)
    line = document.first_line_of[titled] if titled else 1
    size = counted(coverage.unread_lines, "changed line" if coverage.model else "unread line")
    what = (
        size if coverage.unread_lines else f"{counted(coverage.unconfirmed, 'finding')} to confirm"
    )
    yield Location(path, line, 1, line, 1), Offer(f"Review with a model ({what})", "review")
