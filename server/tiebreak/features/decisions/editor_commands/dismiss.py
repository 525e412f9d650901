"""Dismiss a conflict. With no reason, the marker has a place to type one."""

from typing import Any

from tiebreak.features.decisions.flows.dismissal import dismiss
from tiebreak.session.editor import Editor

NAME = "tiebreak.dismiss"


async def run(editor: Editor, target: dict[str, Any], line: int, why: str) -> None:
    await editor.apply(lambda workspace: dismiss(workspace, target, why, line))
