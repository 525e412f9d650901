"""Escalate a conflict that no rule found. With no summary, the selected words are the summary."""

from tiebreak.features.decisions.flows.escalation import escalate_in_words
from tiebreak.findings import Location
from tiebreak.session.editor import Editor

NAME = "tiebreak.escalateSelection"


async def run(editor: Editor, line: int, selected: str, summary: str) -> None:
    path = editor.path
    document = editor.workspace().document(path)
    lines = document.source.lines if document else []
    end = len(lines[line - 1]) + 1 if 1 <= line <= len(lines) else 1
    at = Location(path, line, end, line, end, selected)
    await editor.record(lambda workspace: escalate_in_words(workspace, summary, at))
