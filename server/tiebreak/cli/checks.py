"""What `check` reports on some paths of one workspace."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from tiebreak.cli.report import MAX_EXCERPTS, Reported
from tiebreak.documents.grouping import Layout
from tiebreak.engine.coverage import Coverage
from tiebreak.engine.failures import Failure, note_failure, noting_failures
from tiebreak.engine.pipeline import coverage_of
from tiebreak.engine.registry import shared_files, store_layouts, stored_for
from tiebreak.findings import Finding, Location, State, by_place
from tiebreak.workspace.listing import lies_in
from tiebreak.workspace.unread import Unread, why_unread
from tiebreak.workspace.workspace import Workspace, distinct, forerunners_in

_MAX_WRAPS = 4


class Checked(Struct, frozen=True):
    """One dossier's part of the report."""

    reported: list[Reported]
    records: list[str]  # the paths of its records, which are checked with it
    old: list[Finding]  # those that the earlier version had too
    coverage: Coverage | None = None
    failures: tuple[Failure, ...] = ()


class Report(Struct, frozen=True):
    reported: list[Reported]
    files: int
    old: int
    failures: list[Failure]
    skipped: list[Unread]  # files that were named, and are in no dossier
    coverage: list[Coverage]


class Checker(Struct, frozen=True):
    workspace: Workspace
    earlier: Workspace | None = None  # whose findings are left out
    renamed_from: Mapping[str, str] = field(default_factory=dict)
    with_coverage: bool = False

    def check(self, layout: Layout) -> Checked:
        checked = Checked([], [], [])
        with noting_failures() as failures, self.workspace.disk.as_last_read():
            try:
                checked = self._check(layout)
            except Exception as error:
                note_failure("", layout.name, error)
        return replace(checked, failures=tuple(failures))

    def _check(self, layout: Layout) -> Checked:
        analysis = self.workspace.analyse(layout)
        findings = [each for each in analysis.findings if each.state is not State.DISMISSED]
        new = findings
        if self.earlier and findings:
            from tiebreak.engine.novelty import new_among

            new = new_among(
                findings, self._earlier_findings(self.earlier, layout), analysis.dossier
            )
        kept = set(map(id, new))
        checked = Checked(
            [Reported(self.workspace.root, finding, self._lines(finding)) for finding in new],
            stored_for(analysis.dossier),
            [finding for finding in findings if id(finding) not in kept],
            coverage_of(analysis.dossier) if self.with_coverage else None,
        )
        self.workspace.release(layout)
        return checked

    def _earlier_findings(self, earlier: Workspace, layout: Layout) -> list[Finding]:
        layouts = forerunners_in(earlier, layout, self.renamed_from)
        with noting_failures():  # a rule that fails on the old text hides nothing in the new
            findings = distinct(map(earlier.analyse, layouts))
        for each in layouts:
            earlier.release(each)
        return findings

    def _lines(self, finding: Finding) -> tuple[str, ...]:
        places = finding.locations[:MAX_EXCERPTS]
        documents = ((self.workspace.document(at.path), at) for at in places)
        return tuple(_unwrapped(d.source.lines, at) if d else "" for d, at in documents)


def _unwrapped(lines: Sequence[str], at: Location) -> str:
    """The place's first line, with the rest of its words, since any of them may be the point."""
    first, *rest = lines[at.line - 1 : min(at.end_line, at.line + _MAX_WRAPS)] or [""]
    if rest and at.line + len(rest) == at.end_line:
        rest[-1] = rest[-1][: at.end_column - 1]
    return " ".join([first, *filter(None, map(str.strip, rest))])


def report_on(
    checker: Checker,
    paths: Collection[str],
    run: Callable[[Sequence[Layout]], Iterable[Checked]] | None = None,
) -> Report:
    """The findings that touch the paths. `run` may check the dossiers elsewhere, but in order."""
    workspace = checker.workspace
    workspace.rescan()  # the checks ask the disk each thing once, and fixes may have been saved
    layouts = [*dict.fromkeys(x for path in paths for x in workspace.layouts_about(path))]
    files = {path for layout in layouts for path in layout.paths}
    parts = [*(run(layouts) if run else map(checker.check, layouts))]
    asked = {*paths, *(record for part in parts for record in part.records)}
    for layout in store_layouts(workspace):
        parts.append(checker.check(layout))
        shared = (path for path in shared_files(layout) if os.path.lexists(workspace.root / path))
        files |= {path for path in (*layout.own, *shared) if lies_in(path, paths)}

    def is_asked_for(finding: Finding) -> bool:
        return any(lies_in(at.path, asked) for at in finding.locations)

    old = {by_place(each) for part in parts for each in part.old if is_asked_for(each)}
    # Two dossiers that share a file may both report it.
    reported = {by_place(each.finding): each for part in parts for each in part.reported}
    in_order = (reported[place] for place in sorted(reported) if place not in old)
    shown = [each for each in in_order if is_asked_for(each.finding)]
    failures = [failure for part in parts for failure in part.failures]
    coverage = [part.coverage for part in parts if part.coverage]
    return Report(
        shown, len(files), len(old), failures, _skipped(workspace, paths, files), coverage
    )


def _skipped(
    workspace: Workspace, paths: Collection[str], checked: Collection[str]
) -> list[Unread]:
    files = (p for p in paths if p not in checked and not os.path.isdir(workspace.root / p))  # noqa: PTH112
    # The files beside a synthesis are checked with it.
    return [why_unread(workspace, p) for p in files if not workspace.layouts_about(p)]
