"""Merge the reports in a document's folder."""

import posixpath

from tiebreak.features.synthesis.flows.flow import synthesize
from tiebreak.features.synthesis.flows.inputs import Options
from tiebreak.session.editor import Editor


async def run(editor: Editor, options: Options) -> None:
    path = editor.saved_path("Save this report in a folder with the others first.")
    editor.start("synthesis", lambda: synthesize(editor, posixpath.dirname(path), options))


COMMANDS = {"tiebreak.synthesize": run}
