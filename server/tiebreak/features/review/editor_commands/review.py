"""Start a review, or keep a workspace reviewed."""

from tiebreak.features.review.flows.in_editor import ask_to_keep_reviewed, start_review
from tiebreak.features.review.flows.selection import Extent
from tiebreak.session.editor import Editor


async def review(editor: Editor) -> None:
    """Have a model read what is unread of a document's dossier."""
    start_review(editor, Extent())


async def review_all(editor: Editor) -> None:
    """Have a model read all of a document's dossier again."""
    start_review(editor, Extent(is_again=True))


async def keep_reviewed(editor: Editor) -> None:
    """Switch on or off the review of each change in this workspace."""
    editor.saved_path("Save this file in a folder first.")
    editor.start("question", lambda: ask_to_keep_reviewed(editor))


COMMANDS = {
    "tiebreak.review": review,
    "tiebreak.reviewAll": review_all,
    "tiebreak.keepReviewed": keep_reviewed,
}
