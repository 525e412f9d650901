"""Make a tiebreaker's advice the decision."""

from typing import Any

from tiebreak.features.decisions.flows.decision import accept_advice
from tiebreak.session.editor import Editor

NAME = "tiebreak.acceptAdvice"


async def run(editor: Editor, target: dict[str, Any]) -> None:
    await editor.apply(lambda workspace: accept_advice(workspace, target))
