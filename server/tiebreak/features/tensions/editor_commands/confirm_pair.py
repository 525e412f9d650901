"""Confirm a pair of papers. Only a person's own action leads here."""

from tiebreak.features.tensions.flows.pairs import Named, confirm
from tiebreak.session.editor import Editor

NAME = "tiebreak.confirmPair"


async def run(editor: Editor, pair: str, line: int) -> None:
    named = Named(editor.path, pair, line)
    await editor.apply(lambda workspace: confirm(workspace, named))
