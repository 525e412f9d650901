"""Request a tiebreaker between the reports in a document's folder."""

import posixpath

from tiebreak.features.tiebreaker.flows.flow import start_tiebreaker
from tiebreak.features.tiebreaker.flows.scope import Scope
from tiebreak.session.editor import Editor

NAME = "tiebreak.askFolder"


async def run(editor: Editor) -> None:
    start_tiebreaker(editor, Scope(posixpath.dirname(editor.path)))
