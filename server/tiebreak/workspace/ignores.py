"""What git ignores. The patterns are read here, since a project need not be a repository."""

import os
import posixpath
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from msgspec import Struct

from tiebreak.workspace.git import Repository

_FLAGS = 0 if sys.platform == "linux" else re.IGNORECASE  # as git does on those file systems
# Names that no pattern singles out. One that matches them covers a whole folder.
_ANY_CONTENT = ("\x01.md", "\x01/")


class Pattern(Struct, frozen=True):
    written: str
    source: Path
    base: str  # the folder that it is taken from, as an absolute path that ends in `/`
    regex: re.Pattern[str]

    @property
    def ignores(self) -> bool:
        return not self.written.startswith("!")

    def matches(self, path: str) -> bool:
        """This very path, and not a folder above it. A folder's path ends in `/`."""
        if not path.startswith(self.base) or (self.written[-1] == "/" != path[-1]):
            return False
        name = path.removeprefix(self.base).rstrip("/")
        found = self.regex.search(name) if name else None
        return found is not None and not any(found.groups())

    def covers(self, folder: str) -> bool:
        return any(self.matches(folder + name) for name in _ANY_CONTENT)


class Ignores:
    """Paths are relative to `root`, and a folder's ends in `/`."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._start = posixpath.join(root.as_posix(), "")
        self._top = next((p for p in (root, *root.parents) if os.path.lexists(p / ".git")), None)
        self._patterns: dict[str, list[Pattern]] = {}

    def pattern_for(self, path: str, despite: Sequence[str] = ()) -> Pattern | None:
        """What ignores the path itself, apart from patterns that cover a folder in `despite`."""
        for pattern in reversed(self._patterns_in(posixpath.dirname(path.strip("/")))):
            if pattern.matches(self._start + path):
                if not pattern.ignores:
                    return None
                if not any(pattern.covers(self._start + folder) for folder in despite):
                    return pattern
        return None

    def covers(self, folder: str) -> bool:
        """Whether a file or folder in it is ignored whatever its name."""
        return any(self.pattern_for(folder + name) for name in _ANY_CONTENT)

    def is_tracked(self, path: str) -> bool:
        """Git ignores no file that was added to it, nor the folders on the way there."""
        return path.rstrip("/") in self._tracked

    @cached_property
    def _tracked(self) -> frozenset[str]:
        files = Repository(self._root).tracked() if self._top else []
        return frozenset(str(p) for f in map(PurePosixPath, files) for p in (f, *f.parents))

    def _patterns_in(self, folder: str) -> list[Pattern]:
        """The weakest first."""
        if folder not in self._patterns:
            above = self._patterns_in(posixpath.dirname(folder)) if folder else self._from_outside()
            own = _read(self._root / folder / ".gitignore", self._root / folder)
            self._patterns[folder] = [*above, *own]
        return self._patterns[folder]

    def _from_outside(self) -> list[Pattern]:
        top = self._top or Path(self._root.anchor)
        above = [each for each in reversed(self._root.parents) if each.is_relative_to(top)]
        sources = [(file, top) for file in (_exclude_files(top) if self._top else ())]
        sources += [(folder / ".gitignore", folder) for folder in above]
        patterns = [pattern for source in sources for pattern in _read(*source)]
        # A project may lie in a repository that ignores everything, such as a home folder.
        if self._root != top:
            return [pattern for pattern in patterns if not pattern.covers(self._start)]
        return patterns


def _exclude_files(top: Path) -> tuple[Path, Path]:
    """The user's own, and the repository's."""
    config = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")  # noqa: PTH111
    chosen, common = _asked_of_git(top)
    return top / (chosen or Path(config, "git/ignore")), top / (common or ".git") / "info/exclude"


@lru_cache(maxsize=64)
def _asked_of_git(top: Path) -> tuple[str, str]:
    repository = Repository(top)
    return repository.excludes_file(), "" if (top / ".git").is_dir() else repository.common_folder()


def _read(file: Path, folder: Path) -> Iterator[Pattern]:
    lines: list[str] = []
    with suppress(OSError, ValueError):
        lines = file.read_text("utf-8-sig", "surrogateescape").split("\n") if file.is_file() else []
    base = posixpath.join(folder.as_posix(), "")
    for line in lines:
        written = line if line.endswith("\\ ") else line.rstrip(" ")
        if regex := _compiled(written.removesuffix("/")):
            yield Pattern(written, file, base, regex)


@lru_cache(maxsize=4096)
def _compiled(line: str) -> re.Pattern[str] | None:
    """None for a comment, and for a line that is not valid, which git passes over too."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern  # slow to load

    with suppress(ValueError, re.error):
        regex, _ = GitIgnoreSpecPattern.pattern_to_regex(line)
        return re.compile(str(regex), _FLAGS) if regex else None
    return None
