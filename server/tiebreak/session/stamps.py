"""Cheap signs that what was read from disk has changed."""

from pathlib import Path

from tiebreak.features.decisions.parser.workflow import STATE
from tiebreak.features.review.parser import FOLDER as REVIEWS
from tiebreak.session.project import Project
from tiebreak.workspace.settings import FILE_NAME

Stamp = tuple[int, int] | None


def stamp_of(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def shared_inputs(project: Project) -> set[Path]:
    """What bears on every dossier of a project."""
    records = project.root / project.workspace.settings.records
    others = (project.root / path for path in (FILE_NAME, STATE, REVIEWS))
    return {*others, records, *records.glob("*.md")}
