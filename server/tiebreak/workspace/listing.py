"""Lists a workspace's Markdown files, one folder at a time."""

import os
import posixpath
from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

from msgspec import Struct

from tiebreak.documents.dialects import own_folders_of
from tiebreak.documents.kinds import is_markdown, is_project_file
from tiebreak.documents.tooling import is_tooling
from tiebreak.workspace.globs import matcher, normalised
from tiebreak.workspace.ignores import Ignores, Pattern
from tiebreak.workspace.root import MARKS
from tiebreak.workspace.settings import Settings

NEVER_ENTERED = frozenset(
    (".git", ".hg", ".venv", ".tox", "node_modules", "site-packages", "__pycache__")
)
_OWN_FOLDERS = (".pic/conflicts", ".pic/reviews")  # these quote plans, and are read on their own


def lies_in(path: str, places: Collection[str]) -> bool:
    return any(each in places for each in _with_folders(path))


@lru_cache(maxsize=4096)
def _with_folders(path: str) -> tuple[str, ...]:
    return "", *_folders_above(path), path


class Content(Struct, frozen=True):
    """What a folder holds, whether or not it is read."""

    files: list[str]
    folders: list[str]
    links: frozenset[str]
    is_root: bool  # of another project, which has its own settings and records


class Listing:
    """What is met on a walk down from the root. Links to folders are not followed.

    Each folder is remembered until `forget`.
    """

    def __init__(self, root: Path, settings: Settings, unsaved: Collection[str]) -> None:
        self._root = root
        self._records = posixpath.normpath(settings.records)
        self._unsaved = unsaved  # open in an editor, and perhaps not on disk
        self._excluded = matcher(settings.exclude)
        self._asked_for = [
            normalised(pattern).lstrip("/")
            for patterns in (settings.include, settings.standing, *settings.dossiers.values())
            for pattern in patterns
        ]
        self._included = matcher(self._asked_for)
        # A standing document goes along with every dossier, so only its own name lifts a rule.
        by_name = (x for x in settings.standing if is_markdown(x) and {*"*?["}.isdisjoint(x))
        groups = (settings.include, by_name, *settings.dossiers.values())
        self._unignored = matcher([normalised(x).lstrip("/") for group in groups for x in group])
        self._named = ""  # a path that is reached whatever lies in the way
        self.forget()

    def forget(self) -> None:
        self._contents: dict[str, Content] = {}
        self._ignores = Ignores(self._root)
        self._views: dict[str, Self] = {}
        self._forget_judgments()

    def _forget_judgments(self) -> None:
        self._folders: dict[str, tuple[list[str], list[str]]] = {}
        self._patterns: dict[str, Pattern | None] = {"/": None}
        self._kept: dict[str, bool] = {}

    def naming(self, path: str) -> Self:
        """The listing for a user who names this file, or this folder with a `/` after it."""
        if path in ("", "/") or not self._is_passed_over(path):
            return self
        folder = posixpath.dirname(path)
        if not path.endswith("/") and (wider := self.naming(f"{folder}/")).has(path):
            return wider
        if path not in self._views:
            view = self._views[path] = copy(self)
            view._named = path
            view._forget_judgments()
        return self._views[path]

    def _is_passed_over(self, path: str) -> bool:
        folder = posixpath.dirname(path)
        if not self._is_entered(folder) or self.ignored_by(path):
            return True
        return path.endswith("/") and self._ignores.covers(path)

    def is_excluded(self, path: str) -> bool:
        return self.is_stored(path) or self._excluded(path)

    def is_stored(self, path: str) -> bool:
        folder = posixpath.dirname(path)
        return folder == self._records or folder.endswith(_OWN_FOLDERS)

    def has(self, path: str) -> bool:
        return path in self.within(posixpath.dirname(path))

    def within(self, folder: str) -> list[str]:
        return self._entries(folder)[0]

    def folders_in(self, folder: str) -> list[str]:
        return self._entries(folder)[1]

    def under(self, folder: str) -> list[str]:
        return sorted(path for each in self.walk(folder) for path in self.within(each))

    def roots_under(self, folder: str) -> list[str]:
        """The folders of the other projects that a walk comes to."""
        below = (inner for each in self.walk(folder) for inner in self.folders_in(each))
        return sorted(inner for inner in below if self.content(inner).is_root)

    def walk(self, folder: str) -> Iterator[str]:
        """It comes to the folder of another project, and does not enter it."""
        waiting = [folder]
        while waiting:
            yield (each := waiting.pop())
            waiting += self.folders_in(each)

    def _entries(self, folder: str) -> tuple[list[str], list[str]]:
        if folder not in self._folders:
            files, folders = list[str](), list[str]()
            if self._is_entered(folder) and not (content := self.content(folder)).is_root:
                files = [path for path in content.files if self._is_listed(path)]
                folders = [path for path in content.folders if self._may_enter(path)]
            self._folders[folder] = files, folders
        return self._folders[folder]

    def _is_entered(self, folder: str) -> bool:
        parent = posixpath.dirname(folder)
        if parent == folder:
            return not folder
        if self._named.startswith(f"{folder}/"):
            return self._is_entered(parent) and not self.content(parent).is_root
        return folder in self.folders_in(parent)

    def content(self, folder: str) -> Content:
        if folder not in self._contents:
            files = {p for p in self._unsaved if posixpath.dirname(p) == folder}
            folders, links, is_root = set(self._unsaved_folders(folder)), set(), False
            start = posixpath.join(folder, "")
            with suppress(OSError, ValueError), os.scandir(self._root / folder) as entries:
                for entry in entries:
                    path = start + entry.name
                    is_root |= bool(folder) and entry.name in MARKS
                    (folders if entry.is_dir(follow_symlinks=False) else files).add(path)
                    if entry.is_symlink():
                        links.add(path)
            content = Content(sorted(files), sorted(folders), frozenset(links), is_root)
            self._contents[folder] = content
        return self._contents[folder]

    def _unsaved_folders(self, folder: str) -> Iterator[str]:
        start = posixpath.join(folder, "")
        for path in self._unsaved:
            name, slash, _ = path.removeprefix(start).partition("/")
            if slash and path.startswith(start):
                yield start + name

    def _is_listed(self, path: str) -> bool:
        if not is_markdown(path) or self.is_excluded(path) or self.barred_target(path):
            return False
        if is_tooling(path) and not self._included(path):
            return False
        return path == self._named or not self.ignored_by(path)

    def barred_target(self, path: str) -> str | None:
        """Where a link leads, if that is a file here which is not to be read by this name."""
        if path not in self.content(posixpath.dirname(path)).links:
            return None
        real = Path(os.path.realpath(self._root / path))
        if not real.is_relative_to(self._real_root):
            return None  # it gets a finding
        target = real.relative_to(self._real_root).as_posix()
        is_barred = self._excluded(target) or self.root_above(target) or self.ignored_by(target)
        return target if is_barred else None

    @cached_property
    def _real_root(self) -> str:
        return os.path.realpath(self._root)

    def root_above(self, path: str) -> str | None:
        """The folder of the other project that a path lies in."""
        return next((f for f in _folders_above(path) if self.content(f).is_root), None)

    def _may_enter(self, folder: str) -> bool:
        path = f"{folder}/"
        if posixpath.basename(folder) in NEVER_ENTERED or self._excluded(path):
            return False
        if not self.ignored_by(path):
            return True
        # Something below an ignored folder may be read all the same.
        if posixpath.basename(folder) == "tmp" or (self._asked_for and own_folders_of(path)):
            return True
        return any(pattern.startswith(path) for pattern in self._asked_for)

    def ignored_by(self, path: str) -> Pattern | None:
        """The pattern that keeps this file out, or this folder with a `/` after it."""
        pattern = self._pattern_for(path)
        if pattern is None or self._unignored(path) or self._ignores.is_tracked(path):
            return None
        return pattern

    def _pattern_for(self, path: str) -> Pattern | None:
        if path not in self._patterns:
            self._patterns[path] = self._judge(path)
        return self._patterns[path]

    def _judge(self, path: str) -> Pattern | None:
        """Plans are often kept out of git as a whole, and still have to agree."""
        parent = f"{posixpath.dirname(path.rstrip('/'))}/"
        if path.endswith("/") and self._named.startswith(path):
            return None
        own = own_folders_of(path)
        if path in own:
            is_runes = f"/{path}".endswith("/tmp/plans/")
            return self._pattern_for(f"{posixpath.dirname(parent[:-1])}/" if is_runes else parent)
        named = [f"{folder}/" for folder in _folders_above(self._named)]
        whole = [folder for folder in (*own, *named) if path.startswith(folder)]
        if inherited := self._pattern_for(parent):
            return inherited
        if self._ignores.pattern_for(path) is None:
            return None
        return self._ignores.pattern_for(path, [*filter(self._is_ignored_whole, whole)])

    def _is_ignored_whole(self, folder: str) -> bool:
        """False where `!` lets some plans into git, since the rest are then private."""
        if folder not in self._kept:
            self._kept[folder] = not self._shows_a_plan(folder[:-1])
        return self._kept[folder]

    def _shows_a_plan(self, folder: str) -> bool:
        content, ignored = self.content(folder), self._ignores.pattern_for
        return any(
            is_markdown(path) and not is_project_file(path) and not ignored(path)
            for path in content.files
        ) or any(self._shows_a_plan(each) for each in content.folders if not ignored(f"{each}/"))


def _folders_above(path: str) -> list[str]:
    """Outermost first, without the root."""
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts))]
