"""What the folders above a file say of sending it to a model. The disk is asked each time."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tiebreak.workspace.globs import Matcher, matcher
from tiebreak.workspace.listing import Listing
from tiebreak.workspace.root import absolute, find_root
from tiebreak.workspace.settings import FILE_NAME, read_settings
from tiebreak.workspace.talisman import read_talisman


def ban_on(root: Path, paths: Iterable[str]) -> str:
    """The setting that forbids models for the project, or for one of these files, if one does."""
    for folder in _folders_over(root, paths):
        if not read_settings(folder).allow_models:
            return f"`allow_models` in {_settings_file(folder, root)} is false"
    return ""


def exclusions_of(root: Path, paths: Iterable[str]) -> dict[str, str]:
    """The files that any project around them excludes, each with the setting that does."""

    @cache
    def excluded_in(folder: Path) -> Matcher:
        return matcher(read_settings(folder).exclude)

    return {
        path: f"`exclude` in {_settings_file(folder, root)} covers it"
        for path in paths
        for file in _names_of(root / path)
        for folder in reversed(file.parents)
        if excluded_in(folder)(file.relative_to(folder).as_posix())
    }


def ignored_among(root: Path, paths: Iterable[str], named: str) -> dict[str, str]:
    """The files that git ignores. Those in an ignored folder go along with one `named` there."""

    @cache
    def listing_of(top: Path) -> Listing:
        listing, file = Listing(top, read_settings(top), ()), absolute(root / named)
        is_inside = file.is_relative_to(top)
        return listing.naming(file.relative_to(top).as_posix()) if is_inside else listing

    return {
        path: "git ignores that"
        for path in paths
        for file in _names_of(root / path)
        for top in [find_root(file, root)]
        if file != top and listing_of(top).ignored_by(file.relative_to(top).as_posix())
    }


def talisman_ban_on(root: Path, paths: Iterable[str], home: Path | None) -> str:
    """The user's own file is no ban from above: a project's may overrule it, key by key."""
    homes = _names_of(home) if home else ()
    for folder in _folders_over(root, paths):
        if folder != root and folder in homes:
            continue
        if closed_by := read_talisman(folder, home if folder == root else None).closed_by:
            return closed_by
    return ""


def _folders_over(root: Path, paths: Iterable[str]) -> list[Path]:
    starts = [*_names_of(root), *(name.parent for path in paths for name in _names_of(root / path))]
    return list(dict.fromkeys(folder for start in starts for folder in (start, *start.parents)))


def _names_of(file: Path) -> tuple[Path, Path]:
    """A link must not carry a file out from under a ban."""
    return absolute(file), Path(os.path.realpath(file))


def _settings_file(folder: Path, root: Path) -> str:
    return FILE_NAME if folder == root else str(folder / FILE_NAME)
