"""Have a model read what is unread of a document's dossier."""

from tiebreak.features.review.flows.in_editor import start_review
from tiebreak.features.review.flows.selection import Extent
from tiebreak.session.editor import Editor

NAME = "tiebreak.review"


async def run(editor: Editor) -> None:
    start_review(editor, Extent())
