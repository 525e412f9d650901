"""Apply a finding's fix. Code lenses and the view, unlike code actions, cannot carry edits."""

from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.editor import Editor
from tiebreak.workspace.workspace import Workspace, distinct

NAME = "tiebreak.fix"


async def run(editor: Editor, rule: str, line: int, column: int, title: str) -> None:
    def apply(workspace: Workspace) -> Outcome:
        path = editor.path
        for finding in distinct(map(workspace.analyse, workspace.layouts_about(path))):
            is_here = any(at.path == path and at.contains(line, column) for at in finding.locations)
            for fix in finding.fixes if is_here and finding.rule == rule else ():
                if fix.title == title:
                    return Outcome(f"Done: {title}", fix.edits)
        raise ActionError(f"The text has changed, so this no longer applies: {title}")

    await editor.apply(apply)
