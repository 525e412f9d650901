"""Request a tiebreaker."""

from typing import Any

from tiebreak.features.tiebreaker.flows.flow import start_tiebreaker
from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.session.editor import Editor

NAME = "tiebreak.ask"


async def run(editor: Editor, target: dict[str, Any]) -> None:
    start_tiebreaker(editor, Scope(editor.path, targets=[target]))
