"""Dispute a pair of papers. With no reason, the pair has a place to type one."""

from tiebreak.features.tensions.flows.pairs import Named, dispute
from tiebreak.session.editor import Editor

NAME = "tiebreak.disputePair"


async def run(editor: Editor, pair: str, line: int, why: str) -> None:
    named = Named(editor.path, pair, line)
    await editor.apply(lambda workspace: dispute(workspace, named, why))
