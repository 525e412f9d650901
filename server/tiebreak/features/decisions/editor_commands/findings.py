"""Take up a finding: give it an entry or a record, or dismiss it."""

from typing import Any

from tiebreak.features.decisions.flows import dismissal, escalation, insertion
from tiebreak.findings import Location
from tiebreak.session.editor import Editor


async def insert_section(editor: Editor, target: dict[str, Any]) -> None:
    await editor.apply(lambda workspace: insertion.insert_section(workspace, target))


async def dismiss(editor: Editor, target: dict[str, Any], line: int, why: str) -> None:
    """With no reason, the marker has a place to type one."""
    await editor.apply(lambda workspace: dismissal.dismiss(workspace, target, why, line))


async def escalate(editor: Editor, target: dict[str, Any]) -> None:
    await editor.record(lambda workspace: escalation.escalate(workspace, target))


async def escalate_selection(editor: Editor, line: int, selected: str, summary: str) -> None:
    """For a conflict that no rule found. With no summary, the selected words are the summary."""
    path = editor.path
    document = editor.workspace().document(path)
    lines = document.source.lines if document else []
    end = len(lines[line - 1]) + 1 if 1 <= line <= len(lines) else 1
    at = Location(path, line, end, line, end, selected)
    await editor.record(lambda workspace: escalation.escalate_in_words(workspace, summary, at))


COMMANDS = {
    "tiebreak.insertSection": insert_section,
    "tiebreak.dismiss": dismiss,
    "tiebreak.escalate": escalate,
    "tiebreak.escalateSelection": escalate_selection,
}
