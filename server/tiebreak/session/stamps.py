"""Cheap signs that what was read from disk has changed."""

from pathlib import Path

from tiebreak.engine.registry import features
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
    shared = (path for feature in features() for path in feature.shared_paths)
    others = (project.root / path for path in (FILE_NAME, *shared))
    return {*others, records, *records.glob("*.md")}
