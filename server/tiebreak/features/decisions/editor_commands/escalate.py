"""Escalate a conflict as a record."""

from typing import Any

from tiebreak.features.decisions.flows.escalation import escalate
from tiebreak.session.editor import Editor

NAME = "tiebreak.escalate"


async def run(editor: Editor, target: dict[str, Any]) -> None:
    await editor.record(lambda workspace: escalate(workspace, target))
