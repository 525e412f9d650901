"""Whether a dossier is finished, found without running a rule."""

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.features.tasks.finished import every_task_is_ticked, is_archived
from tiebreak.workspace.workspace import Workspace


def is_in_an_archive(layout: Layout) -> bool:
    return all(map(is_archived, [layout.home] if layout.home else layout.own))


def is_finished(workspace: Workspace, layout: Layout) -> bool:
    if is_in_an_archive(layout):
        return True
    documents = tuple(filter(None, map(workspace.document, layout.own)))
    return every_task_is_ticked(Dossier(layout.name, layout.dialect, documents))
