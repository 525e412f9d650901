"""Have a model read all of a document's dossier again."""

from tiebreak.features.review.flows.in_editor import start_review
from tiebreak.features.review.flows.selection import Extent
from tiebreak.session.editor import Editor

NAME = "tiebreak.reviewAll"


async def run(editor: Editor) -> None:
    start_review(editor, Extent(is_again=True))
