"""The command line, run in this process, on a small project."""

import contextlib
import json

from click.testing import CliRunner

from tests.support.project import LOG, SPEC, STATE, Project
from tiebreak.cli import main
from tiebreak.features.decisions.store import records_layouts
from tiebreak.findings import State
from tiebreak.workspace.workspace import Workspace, distinct
from tiebreak.workspace.writer import save_edits

ESCALATE = "escalate", f"{SPEC}:5"
DECIDE = "decide", "CON-001", "--for", "a", "--why", "Phones are slow", "--by", "the owner"
DISMISS = "dismiss", f"{SPEC}:5", "--why", "One is the server's"
TASKS = "specs/001-files/tasks.md"


class Desk(Project):
    def cli(self, *arguments, exits=0):
        with contextlib.chdir(self.root):
            result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == exits, result.output
        return result

    def status(self, *arguments):
        return json.loads(self.cli("status", "--format", "json", *arguments).stdout)

    def shown(self, rule=""):
        """What an editor would show, in every dossier and record."""
        workspace = Workspace(self.root)
        layouts = [*workspace.layouts_under(), *records_layouts(workspace)]
        found = distinct(map(workspace.analyse, layouts))
        return [f for f in found if f.rule.startswith(rule) and f.state is not State.DISMISSED]

    def rules(self):
        return sorted(finding.rule for finding in self.shown())

    def fix(self, rule, title):
        (fix,) = [fix for each in self.shown(rule) for fix in each.fixes if title in fix.title]
        assert fix.edits
        save_edits(self.root, fix.edits)

    def listed(self):
        return json.loads(self.read(STATE).removeprefix("\ufeff"))["conflicts"]

    def events(self):
        lines = map(json.loads, self.read(LOG).splitlines())
        return [(line["event"], line.get("conflict")) for line in lines]

    def names(self):
        return sorted(path.relative_to(self.root).as_posix() for path in self.files())
