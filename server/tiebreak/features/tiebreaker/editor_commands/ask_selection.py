"""Request a tiebreaker on some lines, which count from 1."""

from tiebreak.features.tiebreaker.flows.flow import start_tiebreaker
from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.session.editor import Editor

NAME = "tiebreak.askSelection"


async def run(editor: Editor, first: int, last: int) -> None:
    start_tiebreaker(editor, Scope(editor.path, lines=range(first, last + 1)))
