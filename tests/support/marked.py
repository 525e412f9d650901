"""Tests as documents: files with the expected findings marked under the words.

    --- research.md
    Do not use Redis.
               ^^^^^ conflict/stance
    --- plan.md (before)
    An earlier version, for rules that read edits.

A mark names a rule, and a severity unless that is warning. Every location of every finding must
be marked. Each fix is applied too, and must make its finding go away.
"""

import re
import tempfile
from collections import defaultdict
from pathlib import Path

from tiebreak.documents.document import Document
from tiebreak.findings import State, apply_edits
from tiebreak.workspace.history import History
from tiebreak.workspace.workspace import Workspace, distinct

_FILE = re.compile(r"^--- (\S+)( \(before\))?\n", re.MULTILINE)
_MARK = re.compile(r"( *)(\^+) (\S+)(?: (\w+))?")


class Earlier(History):
    def __init__(self, versions):
        super().__init__()
        self.versions = versions

    def baselines(self, documents):
        return {
            d.path: tuple(Document(d.path, text, d) for text in self.versions[d.path])
            for d in documents
            if d.path in self.versions
        }


def unmark(marked):
    """The files, their earlier versions, and the marks."""
    files, earlier, marks = {}, defaultdict(list), set()
    _, *parts = _FILE.split(marked)
    for path, is_earlier, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        lines = []
        for line in text.split("\n"):
            if mark := _MARK.fullmatch(line):
                columns = len(mark[1]) + 1, mark.end(2) + 1
                marks.add((path, len(lines), *columns, mark[3], mark[4] or "warning"))
            else:
                lines.append(line)
        if is_earlier:
            earlier[path].append("\n".join(lines))
        else:
            files[path] = "\n".join(lines)
    return files, dict(earlier), marks


def write(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(text.encode())


def findings_in(workspace):
    findings = distinct(map(workspace.analyse, workspace.layouts_under()))
    return [finding for finding in findings if finding.state is not State.DISMISSED]


def analyse(files, earlier=None):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), files)
        return findings_in(Workspace(Path(folder), history=Earlier(earlier or {})))


def check(marked):
    files, earlier, marks = unmark(marked)
    findings = analyse(files, earlier)
    found = {
        (at.path, at.line, at.column, _end_on_first_line(at, files), f.rule, str(f.severity))
        for f in findings
        for at in f.locations
    }
    assert found == marks, [finding.message for finding in findings]
    for finding in findings:
        for fix in finding.fixes:
            if fix.edits:
                after = analyse(fixed(files, fix), earlier)
                assert _places(after, finding.rule) < _places(findings, finding.rule), fix.title
    return findings


def fixed(files, fix):
    return {
        path: apply_edits(Document(path, text).source, (e for e in fix.edits if e.at.path == path))
        for path, text in files.items()
    }


def _places(findings, rule):
    return sum(len(finding.locations) for finding in findings if finding.rule == rule)


def _end_on_first_line(at, files):
    if at.end_line == at.line:
        return at.end_column
    return len(files[at.path].split("\n")[at.line - 1]) + 1
