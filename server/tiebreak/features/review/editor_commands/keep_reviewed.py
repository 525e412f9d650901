"""Switch on or off the review of each change in this workspace."""

from tiebreak.features.review.flows.in_editor import ask_to_keep_reviewed
from tiebreak.session.editor import Editor

NAME = "tiebreak.keepReviewed"


async def run(editor: Editor) -> None:
    editor.saved_path("Save this file in a folder first.")
    editor.start("question", lambda: ask_to_keep_reviewed(editor))
