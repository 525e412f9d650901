"""Insert a tiebreaker section."""

from typing import Any

from tiebreak.features.decisions.flows.insertion import insert_section
from tiebreak.session.editor import Editor

NAME = "tiebreak.insertSection"


async def run(editor: Editor, target: dict[str, Any]) -> None:
    await editor.apply(lambda workspace: insert_section(workspace, target))
