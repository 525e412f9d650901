"""One root's workspace as the editor sees it: open files, and the analyses of their dossiers."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from tiebreak.documents.grouping import Layout
from tiebreak.engine.failures import Failure
from tiebreak.engine.reader import Reader
from tiebreak.engine.registry import features, is_finished, owner_of, rules_on_edits, store_layouts
from tiebreak.findings import Finding, State
from tiebreak.session.buffers import Buffer
from tiebreak.session.containment import contained
from tiebreak.session.dependents import Dependents
from tiebreak.session.gaps import failed, failures_in, skipped
from tiebreak.session.positions import Ruler
from tiebreak.workspace.editor_history import EditorHistory
from tiebreak.workspace.settings import FILE_NAME, Settings, SettingsError, read_settings
from tiebreak.workspace.workspace import Analysis, Workspace, distinct

# The root of a buffer that has no file: nothing below it can be listed, read or created.
# Absolute on Windows too, or the current folder's settings would count. It can hold no file.
NOWHERE = Path(os.path.abspath(os.sep), os.devnull, "nowhere")  # noqa: PTH100
_MEANWHILE = "checks use the defaults and no model is asked"


def _holders_of(reader: Reader, path: str) -> list[Layout]:
    """A feature's own dossiers are few, so they need not wait for a pause."""
    return [x for x in reader.layouts_of(path) if path in x.own or owner_of(x.dialect)]


def _reads(analysis: Analysis, paths: set[str]) -> bool:
    own = analysis.layout.paths
    return any(path in own or path in analysis.dossier.by_path for path in paths)


class Project:
    def __init__(self, root: Path, encoding: str, complain: Callable[[str], None]) -> None:
        self.root = root
        self.buffers: dict[str, Buffer] = {}
        self.analyses: dict[Layout, Analysis] = {}
        self._edited: set[str] = set()  # since the last refresh
        self.settings_problem = ""
        self._encoding = encoding
        self._complain = complain
        self._all_stale = False
        self._finished: dict[Layout, bool] = {}
        self._failures: dict[Layout, list[Failure]] = {}
        self.gaps: dict[str, list[Finding]] = {}  # for each open file, what went unchecked
        self.dependents = Dependents()
        self.history = EditorHistory(root)
        self.workspace = self._new_workspace(self._read_settings())

    def _new_workspace(self, settings: Settings) -> Workspace:
        return Workspace(self.root, settings, self.history)

    def put(self, path: str, buffer: Buffer) -> None:
        self.history.saw(path, buffer.text)
        self.buffers[path] = buffer
        self._edited.add(path)

    def close(self, path: str) -> None:
        del self.buffers[path]
        self.workspace.close(path)
        self._finished.clear()
        self._edited.add(path)

    def rescan(self) -> None:
        """Anything on disk may have changed."""
        self.history.is_due = True
        self._finished.clear()
        on_edits = rules_on_edits()
        for analysis in self.analyses.values():
            if not any(finding.rule in on_edits for finding in analysis.findings):
                self.history.settle(analysis.dossier.by_path.values())
        settings = self._read_settings()
        if settings == self.workspace.settings:
            self.workspace.rescan()
        else:
            self.workspace = self._new_workspace(settings)
            self._edited.update(self.buffers)
        self.dependents.forget_the_clear(self.analyses, self.workspace)
        self.invalidate()

    def invalidate(self) -> None:
        self._all_stale = True
        self.workspace.forget_recalled()

    @property
    def is_stale(self) -> bool:
        is_unopened = not self.dependents.lit.keys() <= self._failures.keys()
        return self._all_stale or bool(self._edited) or is_unopened

    def ask_a_dependent(self) -> None:
        """If it has a finding in an open file, the next `refresh` opens it."""
        if self.dependents.is_behind:
            self.dependents.ask_next(self.workspace, self.analyses)

    def refresh(self) -> dict[str, bool]:
        """Brings the analyses up to date. Gives the paths affected, and whether each was edited."""
        # A keystroke leaves the disk alone. What changes there leads to `rescan`.
        with nullcontext() if self._all_stale else self.workspace.disk.as_last_read():
            return self._refresh()

    def _refresh(self) -> dict[str, bool]:
        edited, self._edited = self._edited, set()
        # A record is in no dossier, and gives a state to a conflict in any.
        all_stale = self._all_stale or any(map(self.workspace.files.listing.is_excluded, edited))
        self._all_stale = False
        for path in edited & self.buffers.keys():
            with contained("Reading an edit"):
                self.workspace.set_text(path, self.buffers[path].text)
        self.dependents.note_edits(self.buffers if all_stale else edited, self.workspace)
        self.dependents.keep_to(self.buffers)
        before, self.analyses = self.analyses, {}
        failed_before, self._failures = self._failures, {}
        for layout in self._open_layouts():
            if layout in before and not all_stale and not _reads(before[layout], edited):
                self.analyses[layout] = before[layout]
                self._failures[layout] = failed_before[layout]
                continue
            with failures_in(layout) as self._failures[layout]:
                self.analyses[layout] = self.workspace.analyse(layout)
        names = {layout.name for layout in self.analyses}
        for layout in before:
            if layout.name not in names:
                self.workspace.release(layout)
        changed = [*self._changed_since(before), *self._refresh_gaps()]
        return dict.fromkeys(changed, False) | dict.fromkeys(edited, True)

    def _refresh_gaps(self) -> list[str]:
        """Gives the paths affected."""
        before, self.gaps = self.gaps, {}
        for path in self.buffers:
            failures = (x for at, its in self._failures.items() if path in at.paths for x in its)
            with contained("Saying what was not checked"):
                self.gaps[path] = [*failed(failures, path), *skipped(self.workspace, path)]
        return [path for path in before | self.gaps if before.get(path) != self.gaps.get(path)]

    def _changed_since(self, before: dict[Layout, Analysis]) -> list[str]:
        return [
            at.path
            for layout, analysis in (*before.items(), *self.analyses.items())
            if before.get(layout) is not self.analyses.get(layout)
            for finding in analysis.findings
            for at in finding.locations
        ]

    def _open_layouts(self) -> list[Layout]:
        layouts: list[Layout] = []
        for path in self.buffers:
            with contained("Finding a file's dossiers"):
                layouts += self.workspace.recall(_holders_of, path)
                layouts += [x for x in self.workspace.visitors_of(path) if not self._is_finished(x)]
        layouts += self.dependents.lit
        if self.buffers:
            layouts += store_layouts(self.workspace)
        return list(dict.fromkeys(layouts))

    def _is_finished(self, layout: Layout) -> bool:
        if layout not in self._finished:
            self._finished[layout] = is_finished(self.workspace, layout)
        return self._finished[layout]

    def findings_in(self, path: str) -> list[Finding]:
        """What is shown in a file, by place."""
        touching = (
            analysis
            for analysis in self.analyses.values()
            if any(at.path == path for finding in analysis.findings for at in finding.locations)
        )
        return [
            finding
            for finding in distinct(touching)
            if finding.state is not State.DISMISSED
            if any(at.path == path for at in finding.locations)
        ]

    def shared_inputs(self) -> set[Path]:
        """The files whose change bears on every dossier."""
        records = self.root / self.workspace.settings.records
        shared = (path for feature in features() for path in feature.shared_paths)
        others = (self.root / path for path in (FILE_NAME, *shared))
        return {*others, records, *records.glob("*.md")}

    def uri_of(self, path: str) -> str:
        buffer = self.buffers.get(path)
        return buffer.uri if buffer else (self.root / path).as_uri()

    def version_of(self, path: str) -> int | None:
        buffer = self.buffers.get(path)
        return buffer.version if buffer else None

    def ruler(self, path: str) -> Ruler:
        document = self.workspace.document(path)
        source = document.source if document else None
        counts_bom = source is not None and source.has_bom and path in self.buffers
        return Ruler(source, self._encoding, counts_bom, document)

    def _read_settings(self) -> Settings:
        known, self.settings_problem = self.settings_problem, ""
        try:
            return Settings() if self.root == NOWHERE else read_settings(self.root)
        except SettingsError as error:
            self.settings_problem = str(error)
        if self.settings_problem != known:
            self._complain(f"{self.settings_problem} (until this is fixed, {_MEANWHILE})")
        return Settings()
