"""Redo the named sections of a conclusion, else those that the remarks concern."""

from tiebreak.features.mediation.editor_commands import UNSAVED
from tiebreak.session.editor import Editor

NAME = "tiebreak.reviseConclusion"


async def run(editor: Editor, sections: list[str], remarks: str) -> None:
    from tiebreak.features.mediation.flows.flow import revise

    path = editor.saved_path(UNSAVED)
    editor.start("mediation", lambda: revise(editor, path, sections, remarks))
