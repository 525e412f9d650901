"""Escalate a pair of papers as a record."""

from tiebreak.features.tensions.flows.escalate_pair import escalate_pair
from tiebreak.features.tensions.flows.pairs import Named
from tiebreak.session.editor import Editor

NAME = "tiebreak.escalatePair"


async def run(editor: Editor, pair: str, line: int) -> None:
    named = Named(editor.path, pair, line)
    await editor.record(lambda workspace: escalate_pair(workspace, named))
