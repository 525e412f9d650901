"""Approve a conclusion's Appendix D and have it written, or decline it."""

from tiebreak.features.mediation.editor_commands import UNSAVED
from tiebreak.session.editor import Editor

NAME = "tiebreak.answerAppendix"


async def run(editor: Editor, is_approved: bool) -> None:
    from tiebreak.features.mediation.flows.flow import answer

    path = editor.saved_path(UNSAVED)
    editor.start("mediation", lambda: answer(editor, path, is_approved))
