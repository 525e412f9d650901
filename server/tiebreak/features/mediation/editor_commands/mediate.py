"""Write a conclusion, and take it through its gate."""

from tiebreak.features.mediation.flows.options import Options
from tiebreak.outcome import ActionError
from tiebreak.session.editor import Editor
from tiebreak.workspace.file_text import is_inside

_UNSAVED = "Save this document in a folder with the reports first."


async def start_mediation(editor: Editor, options: Options) -> None:
    """Weigh a report against another, or verify it alone."""
    from tiebreak.features.mediation.flows.flow import mediate

    path = editor.saved_path(_UNSAVED)
    root = editor.workspace().root
    if not all(is_inside(root, each or "") for each in (options.second, options.brief)):
        raise ActionError("The other report and the brief must be files of this project.")
    editor.start("mediation", lambda: mediate(editor, path, options))


async def revise_conclusion(editor: Editor, sections: list[str], remarks: str) -> None:
    """Redo the named sections of a conclusion, else those that the remarks concern."""
    from tiebreak.features.mediation.flows.flow import revise

    path = editor.saved_path(_UNSAVED)
    editor.start("mediation", lambda: revise(editor, path, sections, remarks))


async def answer_appendix(editor: Editor, is_approved: bool) -> None:
    """Approve a conclusion's Appendix D and have it written, or decline it."""
    from tiebreak.features.mediation.flows.flow import answer

    path = editor.saved_path(_UNSAVED)
    editor.start("mediation", lambda: answer(editor, path, is_approved))


COMMANDS = {
    "tiebreak.mediate": start_mediation,
    "tiebreak.reviseConclusion": revise_conclusion,
    "tiebreak.answerAppendix": answer_appendix,
}
