"""Finds the folder that a file's paths and settings are taken from."""

import os
from pathlib import Path, PurePath

from tiebreak.documents.dialects import dialect_of
from tiebreak.workspace.settings import FILE_NAME

MARKS = (FILE_NAME, ".pic", ".git")


def absolute(path: Path) -> Path:
    """Without `..`, but with links left as the user named them."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def find_root(path: Path, fallback: Path | None = None) -> Path:
    """The nearest marked folder above `path`; else `fallback`, if it is inside; else a guess."""
    path = absolute(path)
    folder = path if os.path.isdir(path) else path.parent  # noqa: PTH112
    for candidate in (folder, *folder.parents):
        if any(os.path.lexists(candidate / mark) for mark in MARKS):
            return candidate
    return fallback if fallback and path.is_relative_to(fallback) else _project_of(folder)


def _project_of(folder: Path) -> Path:
    """The folder above `.planning/` and its like, so that a dialect is still recognised."""
    found = dialect_of(f"{folder.relative_to(folder.anchor).as_posix()}/any.md")
    # Any project may happen to lie below a folder called `plans`.
    if found is None or found[0].name in ("plan folder", "rune"):
        return folder
    return Path(folder.anchor, found[1]["top"])


def way_to(file: PurePath | str, start: PurePath | str = os.curdir) -> str:
    """With `/`. No relative path leads to another drive on Windows, so that one is absolute."""
    try:
        way = os.path.relpath(file, start)
    except ValueError:
        way = os.path.abspath(file)  # noqa: PTH100
    return way.replace(os.path.sep, "/")


def shown(root: Path, path: str) -> str:
    """A workspace's path as the user would type it here."""
    return way_to(root / path)
