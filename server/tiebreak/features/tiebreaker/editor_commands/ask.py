"""Request a tiebreaker on a conflict, on some lines, or between the reports in a folder."""

import posixpath
from typing import Any

from tiebreak.features.tiebreaker.flows.flow import Tiebreaker
from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.features.tiebreaker.flows.verdict import Destination
from tiebreak.session.editor import Editor


async def ask(editor: Editor, target: dict[str, Any]) -> None:
    _start(editor, Scope(editor.path, targets=[target]))


async def ask_selection(editor: Editor, first: int, last: int) -> None:
    """The lines count from 1."""
    _start(editor, Scope(editor.path, lines=range(first, last + 1)))


async def ask_folder(editor: Editor) -> None:
    _start(editor, Scope(posixpath.dirname(editor.path)))


def _start(editor: Editor, scope: Scope) -> None:
    async def flow() -> None:
        # What a model finds among loose files has no plan to go to.
        destination = Destination(fallback=None if scope.targets else editor.path)
        if not await Tiebreaker(editor, destination, editor.log).ask(scope):
            editor.tell(f"Nothing to judge: no open conflict was found in {scope.described}.")

    editor.start("tiebreaker", flow)


COMMANDS = {
    "tiebreak.ask": ask,
    "tiebreak.askSelection": ask_selection,
    "tiebreak.askFolder": ask_folder,
}
