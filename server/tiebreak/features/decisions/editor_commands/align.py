"""Bring a conflict's other passages into line with one side, or with its decision."""

from functools import partial
from typing import Any

from tiebreak.features.decisions.flows.alignment import Request
from tiebreak.features.decisions.flows.in_editor import align
from tiebreak.session.editor import Editor

NAME = "tiebreak.align"


async def run(editor: Editor, target: dict[str, Any], line: int, winner: str) -> None:
    editor.start("alignment", partial(align, editor, Request(target, line, winner)))
