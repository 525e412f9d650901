"""Decide a record. With no reason, its rationale is left for the author to type."""

from tiebreak.features.decisions.flows.decision import Ruling
from tiebreak.features.decisions.flows.in_editor import decide_in
from tiebreak.session.editor import Editor

NAME = "tiebreak.decide"


async def run(editor: Editor, path: str, choice: str, why: str) -> None:
    await decide_in(editor, path, Ruling(choice, why))
