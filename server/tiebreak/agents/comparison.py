"""The findings that a change to some files has introduced."""

import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from tiebreak.agents.extract import extracts
from tiebreak.documents.grouping import Layout
from tiebreak.engine.failures import noting_failures
from tiebreak.engine.novelty import new_among
from tiebreak.engine.registry import rules_on_edits, store_layouts
from tiebreak.findings import Finding, Severity, State, by_place
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.text.source import Source
from tiebreak.workspace.history import History
from tiebreak.workspace.root import find_root
from tiebreak.workspace.workspace import Workspace, distinct, forerunners_in

# Every edit leaves unread text, and only the user may ask for that to be reviewed.
_UNREAD = "review/unread"


class Change(Struct, frozen=True):
    """To one project."""

    workspace: Workspace  # as it is now
    before: Mapping[str, str]  # of each changed file; empty for a new one

    def as_it_was(self) -> Workspace:
        earlier = Workspace(self.workspace.root, self.workspace.settings)
        earlier.files.unsaved.update(self.before)
        return earlier

    def layouts(self) -> list[Layout]:
        """The dossiers that it bears on. Those that lost a file are among them."""
        now, earlier = self.workspace, self.as_it_was()
        gone = [path for path in self.before if not os.path.lexists(now.root / path)]
        left = (path for each in gone for x in earlier.layouts_about(each) for path in x.own)
        paths = sorted({*self.before, *left}.difference(gone))
        return [*dict.fromkeys(each for path in paths for each in now.layouts_about(path))]


def changes_in(earlier: Mapping[Path, str], folder: Path) -> list[Change]:
    by_root: dict[Path, dict[Path, str]] = defaultdict(dict)
    for file, text in sorted(earlier.items()):
        by_root[find_root(file, folder)][file] = text
    workspaces = ((Workspace(root), texts) for root, texts in by_root.items())
    return [Change(w, {w.relative(f): x for f, x in texts.items()}) for w, texts in workspaces]


def is_a_problem(finding: Finding) -> bool:
    is_live = finding.state is not State.DISMISSED and finding.rule != _UNREAD
    return is_live and finding.severity.reaches(Severity.WARNING)


def _is_a_reminder(finding: Finding) -> bool:
    """Such as a task that cites what was changed. A hint is too weak to interrupt for."""
    is_open = finding.state is State.OPEN and finding.severity is not Severity.HINT
    return is_open and finding.rule in rules_on_edits()


def introduced_by(change: Change, *, with_reminders: bool) -> list[Finding]:
    def matters(finding: Finding) -> bool:
        return is_a_problem(finding) or (with_reminders and _is_a_reminder(finding))

    layouts = change.layouts()
    texts = _extracts_of(change, layouts)
    stores = store_layouts(change.workspace)
    layouts += [x for x in stores if layouts or not change.before.keys().isdisjoint(x.own)]
    new = _new_in(change, layouts, texts, matters)
    # A finding with one place says that something is missing, and that may have been cut.
    unsure = [x for x, own in new.items() if texts and any(len(f.locations) == 1 for f in own)]
    new |= _new_in(change, unsure, {}, matters)
    found = {by_place(each): each for own in new.values() for each in own}
    return [found[place] for place in sorted(found)]


def _extracts_of(change: Change, layouts: Sequence[Layout]) -> dict[str, str]:
    workspace = change.workspace

    def text_of(path: str) -> str:
        content = workspace.files.content(path)
        return Source(content).text if isinstance(content, str) else ""

    whole = {*change.before, *(path for x in layouts for path in workspace.paths_around(x))}
    paths = (path for each in layouts for path in each.own if path not in whole)
    others = {path: text for path in paths if (text := text_of(path))}
    edits = [(Source(before).text, text_of(path)) for path, before in change.before.items()]
    return extracts(others, edits, vocabulary_with(workspace.vocabulary))


def _new_in(
    change: Change,
    layouts: Sequence[Layout],
    texts: Mapping[str, str],
    matters: Callable[[Finding], bool],
) -> dict[Layout, list[Finding]]:
    workspace = Workspace(change.workspace.root, change.workspace.settings, History(change.before))
    workspace.files.unsaved.update(texts)
    analyses = [*map(workspace.analyse, layouts)]
    # In the same workspace, the earlier findings cost only what the changed sections cost.
    workspace.history = History()
    workspace.files.unsaved.update(change.before)
    workspace.rescan()
    earlier, new = change.as_it_was(), dict[Layout, list[Finding]]()
    for each in analyses:
        if findings := [*filter(matters, each.findings)]:
            with noting_failures():  # a rule that fails on the old text hides nothing in the new
                old = distinct(map(workspace.analyse, forerunners_in(earlier, each.layout, {})))
            findings = new_among(findings, old, each.dossier)
        new[each.layout] = findings
    return new
