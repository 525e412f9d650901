"""One root's files, as dossiers with findings. The editor and the command line both use this."""

import heapq
import os
import posixpath
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import filterfalse, groupby
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Memo, Standing
from tiebreak.documents.grouping import Layout, home_among, layouts_in, neighbourhoods
from tiebreak.documents.parts import parts_for_phase
from tiebreak.documents.standing import may_be_standing
from tiebreak.engine.pipeline import findings_of
from tiebreak.engine.reader import Names, Reader, SavedFile
from tiebreak.engine.registry import features, is_a_store, is_companion, store_layouts
from tiebreak.engine.snapshot import Snapshot
from tiebreak.findings import Finding, by_place
from tiebreak.workspace.companions import read_companions
from tiebreak.workspace.disk import names_in
from tiebreak.workspace.file_text import names_a_drive
from tiebreak.workspace.files import Files, Listed
from tiebreak.workspace.globs import matcher
from tiebreak.workspace.history import History
from tiebreak.workspace.marks import Table
from tiebreak.workspace.recollection import Recollection
from tiebreak.workspace.root import absolute
from tiebreak.workspace.settings import Settings, read_settings
from tiebreak.workspace.surroundings import layouts_bound_by, paths_binding, standing_of

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Analysis(Struct, frozen=True):
    layout: Layout
    dossier: Snapshot
    findings: tuple[Finding, ...]  # by place; dismissed conflicts included, with their state
    settled: tuple[Finding, ...] = ()  # decided conflicts with no text to flag, so no locations


class Workspace:
    """Not thread-safe, but what it returns is immutable and may be handed to any thread.

    It is the `Reader` through which features ask for their files.
    """

    def __init__(
        self, root: Path, settings: Settings | None = None, history: History | None = None
    ) -> None:
        self.root = absolute(root)
        self.settings = read_settings(self.root) if settings is None else settings
        self.vocabulary = tuple(
            (subject, tuple((o,) if isinstance(o, str) else o for o in options))
            for subject, options in self.settings.vocabulary.items()
        )
        self.history = history or History()
        self.files = Files(self.root, self.settings)
        self.disk = self.files.disk
        self.records_folder = self.settings.records
        self._supposed_layouts: tuple[Layout, ...] = ()
        self._supposed_files: Mapping[str, Any] = {}
        self._layouts: dict[tuple[Listed, str], list[Layout]] = {}
        self._named: list[Layout] | None = None
        self._memos: dict[str, Memo] = {}
        self._recollection = Recollection(self.files.content)
        self._standing: list[str] | None = None

    def relative(self, file: Path) -> str:
        path = absolute(file).relative_to(self.root).as_posix()
        return "" if path == "." else path

    def set_text(self, path: str, text: str) -> None:
        """An editor opened or changed a file. Its text now counts, and not the disk's."""
        before = self.files.affiliation(path) if path in self.files.unsaved else None
        self.files.unsaved[path] = text
        self._recollection.note_edit(path)
        if self.files.affiliation(path) != before:
            self.rescan()

    def close(self, path: str) -> None:
        self.files.unsaved.pop(path, None)
        self.rescan()

    def rescan(self) -> None:
        """Files may have come, gone or changed on disk."""
        self.files.listing.forget()
        self.disk.forget()
        self._layouts.clear()
        self._named = self._standing = None
        self.forget_recalled()

    def forget_recalled(self) -> None:
        """A stored file, or the earlier versions of documents, may have changed."""
        self._recollection.forget()

    def recall(self, derive: Callable[[Reader, *Arguments], T], *arguments: *Arguments) -> T:
        return self._recollection.of(
            (derive, arguments), lambda: derive(self, *arguments), is_trusted=self.disk.is_trusted
        )

    def is_listed(self, path: str) -> bool:
        return self.files.listing.has(path)

    def named_as_standing(self) -> list[str]:
        if self._standing is None:
            paths = self.files.under("") if self.settings.standing else ()
            self._standing = [*filter(matcher(self.settings.standing), paths)]
        return self._standing

    def document(self, path: str) -> Document | None:
        document = self.files.document(path)
        self._recollection.note_read(
            path, document.source.raw if isinstance(document, Document) else document
        )
        return document if isinstance(document, Document) else None

    def read(self, path: str, parse: Callable[[SavedFile], T], *, is_slow: bool = False) -> T:
        if path in self._supposed_files:
            return self._supposed_files[path]  # type: ignore[no-any-return]
        return self.disk.read(path, parse, is_slow=is_slow)

    def marked_in(self, document: Document, marks: Mapping[Hashable, Hashable]) -> Table:
        return self.history.marks.made_in(document, marks)

    def exists(self, path: str) -> bool:
        return not names_a_drive(path) and self.disk.ask(os.path.lexists, path)

    def names_in(self, folder: str) -> Names:
        return self.disk.ask(names_in, folder)

    def tree(self, named: str) -> Listed:
        return self.files.tree(named)

    @contextmanager
    def supposing(self, layouts: Iterable[Layout], stored: Mapping[str, object]) -> Iterator[None]:
        before = self._supposed_layouts, self._supposed_files
        self._supposed_layouts, self._supposed_files = (*layouts,), stored
        try:
            yield
        finally:
            self._supposed_layouts, self._supposed_files = before

    def layouts_of(self, path: str) -> list[Layout]:
        """The dossiers that a file is in, its own first. Empty for Markdown that is no plan."""
        tree = self.files.tree(path)
        others = (x for each in features() if each.layouts_of for x in each.layouts_of(path, tree))
        return [*self._plan_layouts_of(path, tree), *others]

    def _plan_layouts_of(self, path: str, tree: Listed) -> list[Layout]:
        if supposed := [layout for layout in self._supposed_layouts if path in layout.own]:
            return supposed
        if named := [layout for layout in self._named_layouts() if path in layout.own]:
            return named
        found = [
            layout
            for neighbourhood in neighbourhoods(path, tree)
            for layout in self._layouts_in(neighbourhood, tree)
            if path in layout.own or path in layout.borrowed
        ]
        if tree is not self.files.listing:
            return [self._as_guest(path, layout) for layout in found if path in layout.own][:1]
        return sorted(found, key=lambda layout: path in layout.borrowed)

    def _as_guest(self, path: str, layout: Layout) -> Layout:
        """An ignored file that is named or opened must not be sent along with its neighbours."""
        hosts = [*filter(self.is_listed, layout.own)]
        if not hosts:
            return layout
        return Layout(path, layout.dialect, (path,), (*hosts, *layout.borrowed))

    def layouts_under(self, path: str = "") -> list[Layout]:
        """The dossiers of a file, or of every file below a folder."""
        is_folder = self.disk.ask(os.path.isdir, path)
        paths = self.files.under(path) if is_folder else [path]
        if is_companion(path):
            paths = self.files.within(posixpath.dirname(path))
        return list(dict.fromkeys(layout for each in paths for layout in self.layouts_of(each)))

    def layouts_about(self, path: str = "") -> list[Layout]:
        """Those under a path, and then the others that may have a finding there."""
        layouts = self.layouts_under(path)
        is_folder = self.disk.ask(os.path.isdir, path)
        for each in (self.files.under(path) if is_folder else [path]) if path else ():
            layouts += [*self.visitors_of(each), *layouts_bound_by(self, each)]
        return list(dict.fromkeys(layouts))

    def visitors_of(self, path: str) -> list[Layout]:
        """The dossiers that a file is not in, though a conflict of theirs has a side in it."""
        found = (x for each in features() if each.visitors for x in each.visitors(self, path))
        return list(dict.fromkeys(found))

    def roots_under(self, path: str = "") -> list[Path]:
        """The nearest projects below a folder. Their files are in none of this one's dossiers."""
        if not os.path.isdir(self.root / path):  # noqa: PTH112
            return []
        return [self.root / each for each in self.files.tree(f"{path}/").roots_under(path)]

    def analyse(self, layout: Layout) -> Analysis:
        snapshot = self.snapshot(layout)
        return Analysis(layout, snapshot, *findings_of(snapshot))

    def snapshot(self, layout: Layout) -> Snapshot:
        read = [self.files.document(path) for path in layout.paths]
        documents = tuple(each for each in read if isinstance(each, Document))
        borrowed = [document for document in documents if document.path in layout.borrowed]
        memo = self._memos[layout.name] = Memo(self._memos.get(layout.name))
        companions, problems = read_companions(self.files, documents)
        problems += [
            each
            for path, each in zip(layout.paths, read, strict=True)
            if isinstance(each, Finding) and not self.files.has_vanished(path)
        ]
        snapshot = Snapshot(
            layout.name,
            layout.dialect,
            documents,
            layout.home if any(d.path == layout.home for d in documents) else None,
            memo(parts_for_phase, layout.phase, (*borrowed,)) if layout.phase else {},
            self.history.baselines(documents),
            self.vocabulary,
            memo,
            companions,
            self.recall(self._standing_with_baselines, layout),
            self._outside(layout),
            layout=layout,
            levels=self.settings.severity,
            problems=(*problems,),
            new_files=frozenset(filter(self.history.is_new, layout.own)),
        )
        for feature in features():
            for each in feature.inputs:
                each.read_into(snapshot, self)
        return snapshot

    def _standing_with_baselines(self, reader: Reader, layout: Layout) -> Standing:
        standing = standing_of(reader, layout)
        edited = {
            path: versions
            for path, versions in self.history.baselines([*standing.documents.values()]).items()
            if any(each.source.raw != standing.documents[path].source.raw for each in versions)
        }
        return replace(standing, baselines=edited)

    def paths_around(self, layout: Layout) -> set[str]:
        """The files outside a dossier that its findings may depend on."""
        return {*self.recall(paths_binding, layout), *self._named_outside(layout)}

    def _named_outside(self, layout: Layout) -> set[str]:
        named = {path for x in features() if x.outside for path in x.outside(self, layout)}
        return named.difference(layout.paths)

    def _outside(self, layout: Layout) -> dict[str, Document]:
        """A stored file may name any path, so only those that a walk comes to are read."""
        others = sorted(self._named_outside(layout))
        paths = (each for each in others if self.is_listed(each) or self._is_a_record(each))
        return {each.path: each for each in map(self.document, paths) if each}

    def _is_a_record(self, path: str) -> bool:
        return posixpath.dirname(path) == posixpath.normpath(self.records_folder)

    def release(self, layout: Layout) -> None:
        """Frees what was cached for a dossier that nobody is looking at."""
        self._memos.pop(layout.name, None)
        for path in filterfalse(may_be_standing, layout.own):  # others will ask for those
            self.files.release(path)

    def _layouts_in(self, neighbourhood: str, tree: Listed) -> list[Layout]:
        if (tree, neighbourhood) not in self._layouts:
            taken = {path for layout in self._named_layouts() for path in layout.own}
            self._layouts[tree, neighbourhood] = [
                replace(layout, own=own)
                for layout in layouts_in(neighbourhood, tree)
                if (own := tuple(path for path in layout.own if path not in taken))
            ]
        return self._layouts[tree, neighbourhood]

    def _named_layouts(self) -> list[Layout]:
        if self._named is None:
            self._named = []
            for name, patterns in self.settings.dossiers.items():
                own = tuple(filter(matcher(patterns), self.files.under("")))
                self._named.append(Layout(name, "tiebreak.toml", own, home=home_among(own)))
        return self._named


def forerunners_in(
    earlier: Workspace, layout: Layout, renamed_from: Mapping[str, str]
) -> list[Layout]:
    """The dossiers that this one's files were in."""
    if is_a_store(layout):
        return store_layouts(earlier)
    paths = (renamed_from.get(path, path) for path in layout.own)
    found = (each for path in paths for each in earlier.layouts_of(path) if path in each.own)
    return list(dict.fromkeys(found))


def distinct(analyses: Iterable[Analysis]) -> list[Finding]:
    """The findings of several dossiers, by place. One that two dossiers share is listed once."""
    merged = heapq.merge(*(analysis.findings for analysis in analyses), key=by_place)
    return [next(same) for _, same in groupby(merged, by_place)]
