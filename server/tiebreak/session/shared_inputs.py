"""The files whose change bears on every dossier of a project."""

from pathlib import Path

from tiebreak.engine.registry import features
from tiebreak.session.project import Project
from tiebreak.workspace.settings import FILE_NAME


def shared_inputs(project: Project) -> set[Path]:
    """What bears on every dossier of a project."""
    records = project.root / project.workspace.settings.records
    shared = (path for feature in features() for path in feature.shared_paths)
    others = (project.root / path for path in (FILE_NAME, *shared))
    return {*others, records, *records.glob("*.md")}
