"""Weigh a report against another, or verify it alone."""

from tiebreak.features.mediation.editor_commands import UNSAVED
from tiebreak.features.mediation.flows.options import Options
from tiebreak.outcome import ActionError
from tiebreak.session.editor import Editor
from tiebreak.workspace.file_text import is_inside

NAME = "tiebreak.mediate"


async def run(editor: Editor, options: Options) -> None:
    from tiebreak.features.mediation.flows.flow import mediate

    path = editor.saved_path(UNSAVED)
    root = editor.workspace().root
    if not all(is_inside(root, each or "") for each in (options.second, options.brief)):
        raise ActionError("The other report and the brief must be files of this project.")
    editor.start("mediation", lambda: mediate(editor, path, options))
