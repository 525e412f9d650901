"""Mark a pair of papers resolved by the passage on a line."""

from tiebreak.features.tensions.flows.pairs import Named, resolve
from tiebreak.session.editor import Editor

NAME = "tiebreak.resolvePair"


async def run(editor: Editor, pair: str, line: int, passage: int) -> None:
    named = Named(editor.path, pair, line)
    await editor.apply(lambda workspace: resolve(workspace, named, passage))
