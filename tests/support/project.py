"""A small project on disk, and the steps that a user takes in it."""

import asyncio
import subprocess
import sys

from tiebreak.features.decisions.flows.lookup import target_of
from tiebreak.features.tiebreaker.flows.case import case_for
from tiebreak.features.tiebreaker.flows.judgment import judge
from tiebreak.features.tiebreaker.flows.verdict import Destination, place_verdict
from tiebreak.models.model import model_for
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import save_edits

PLAN, SPEC = "specs/001-files/plan.md", "specs/001-files/spec.md"
RECORD, STATE, LOG = ".pic/conflicts/CON-001.md", ".pic/state.json", ".pic/status-log.jsonl"
PLAN_TEXT = """# Plan

## Summary

Let agents attach files, as spec.md asks.

## Limits

- **Upload timeout**: 30 seconds
  - Phones in the field are slow.

### Implementation notes

None.

## Implementation

- [ ] Enforce the upload timeout
- [ ] Draw the icon
"""
SPEC_TEXT = "# Spec\n\n## Limits\n\n- **Upload timeout**: 5 seconds\n"
ACTIVE = '{\n  "initialized": true,\n  "workflow": "WF-7",\n  "currentPhase": "design",\n'
ACTIVE += '  "ratio": 1.50, "conflicts": [],\n  "other": { "conflicts": [] }\n}\n'


def preferring(value, **parts):
    """A model that picks one value in whatever order it is shown."""

    def respond(prompt, schema):
        shown = (line for line in prompt.splitlines() if line.endswith(f": {value}"))
        return answer(next(shown).removeprefix("Position ")[0], **parts)

    return respond


def answer(winner, **parts):
    words = {"trade_offs": "Patience against load.", "reason": "It suits slow links."}
    return words | {"winner": winner, "confidence": "HIGH"} | parts


class Project:
    def __init__(self, folder):
        self.root = folder / "project"
        (self.root / ".git").mkdir(parents=True)
        home = folder / "home"
        self.environ = {"PATH": "", "HOME": str(home), "XDG_CONFIG_HOME": str(home / ".config")}
        self.write(PLAN, PLAN_TEXT)
        self.write(SPEC, SPEC_TEXT)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(text.encode())

    def read(self, path=PLAN):
        return (self.root / path).read_bytes().decode()

    def change(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def findings(self, path=PLAN):
        workspace = Workspace(self.root)
        return [f for f in workspace.analyse(workspace.layouts_of(path)[0]).findings if f.conflict]

    def finding(self, path=PLAN):
        (only,) = self.findings(path)
        return only

    def target(self, index=0):
        return target_of(self.findings()[index].conflict, PLAN)

    def do(self, action, index=0):
        outcome = action(Workspace(self.root), self.target(index))
        save_edits(self.root, outcome.edits)
        return outcome

    def verdict(self, server):
        workspace = Workspace(self.root)
        model = model_for(workspace, environ=self.environ | server.environ())
        return asyncio.run(judge(case_for(workspace, self.target()), model))

    def place(self, verdict):
        save_edits(self.root, place_verdict(Workspace(self.root), verdict, Destination()).edits)

    def ask(self, server):
        self.place(self.verdict(server))

    def start(self, *arguments, **environ):
        return subprocess.Popen(
            [sys.executable, "-m", "tiebreak", *arguments],
            cwd=self.root,
            env=self.environ | environ,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(self, *arguments, **environ):
        process = self.start(*arguments, **environ)
        out, err = process.communicate(timeout=60)
        assert "Traceback" not in err
        return process.returncode, out, err
