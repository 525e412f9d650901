"""The dossiers that an open file binds. They may be hundreds, so a keystroke waits for none."""

from collections.abc import Collection, Iterable, Iterator

from tiebreak.documents.grouping import Layout
from tiebreak.engine.registry import is_finished
from tiebreak.workspace.surroundings import layouts_bound_by
from tiebreak.workspace.workspace import Analysis, Workspace


class Dependents:
    """They are asked one by one, in the pauses. One that has a finding in the file stays open."""

    def __init__(self) -> None:
        self.lit: dict[Layout, str] = {}  # each with the open file
        self._waiting: dict[str, Iterator[Layout]] = {}

    @property
    def is_behind(self) -> bool:
        return bool(self._waiting)

    def note_edits(self, paths: Iterable[str], workspace: Workspace) -> None:
        self._waiting |= {path: _under(path, workspace) for path in paths}

    def keep_to(self, open_paths: Collection[str]) -> None:
        self.lit = {layout: path for layout, path in self.lit.items() if path in open_paths}
        self._waiting = {path: rest for path, rest in self._waiting.items() if path in open_paths}

    def forget_the_clear(self, analyses: dict[Layout, Analysis], workspace: Workspace) -> None:
        """Not at a keystroke: until the file is saved, the disk has what the edit mended."""
        self.lit = {
            layout: path
            for layout, path in self.lit.items()
            if layout in analyses and _lies_in(analyses[layout], path)
            if layout in workspace.layouts_of(layout.own[0])
        }

    def ask_next(self, workspace: Workspace, open_layouts: Collection[Layout]) -> None:
        path = next(iter(self._waiting))
        layout = next(self._waiting[path], None)
        if layout is None:
            del self._waiting[path]
        elif layout not in open_layouts:
            if not is_finished(workspace, layout) and _lies_in(workspace.analyse(layout), path):
                self.lit[layout] = path
            else:
                workspace.release(layout)


def _under(path: str, workspace: Workspace) -> Iterator[Layout]:
    yield from (each for each in workspace.layouts_of(path) if path in each.borrowed)
    yield from layouts_bound_by(workspace, path)


def _lies_in(analysis: Analysis, path: str) -> bool:
    return any(at.path == path for each in analysis.findings for at in each.locations)
