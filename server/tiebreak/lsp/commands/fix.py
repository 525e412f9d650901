"""Apply a finding's fix. Code lenses and the view, unlike code actions, cannot carry edits."""

from tiebreak.engine.holders import completed
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.editor import Editor
from tiebreak.session.outside_links import with_outside_links
from tiebreak.workspace.workspace import Workspace


async def run(editor: Editor, rule: str, line: int, column: int, title: str) -> None:
    def apply(workspace: Workspace) -> Outcome:
        path = editor.path
        for analysis in map(workspace.analyse, workspace.layouts_about(path)):
            for finding in analysis.findings:
                is_here = any(
                    at.path == path and at.contains(line, column) for at in finding.locations
                )
                for own in finding.fixes if is_here and finding.rule == rule else ():
                    if own.title == title:
                        fix = completed(own, finding, analysis.dossier)
                        fix = with_outside_links(fix, analysis.dossier, workspace)
                        return Outcome(f"Done: {fix.title}", fix.edits, doubtful=fix.doubtful)
        raise ActionError(f"The text has changed, so this no longer applies: {title}")

    await editor.apply(apply)


COMMANDS = {"tiebreak.fix": run}
