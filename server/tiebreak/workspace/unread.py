"""The Markdown near plans that is in no dossier, and why. Silence must not pass for a check."""

import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct

from tiebreak.documents.dialects import own_folders_of
from tiebreak.documents.grouping import Layout
from tiebreak.documents.kinds import is_markdown, is_project_file
from tiebreak.documents.tooling import is_tooling
from tiebreak.workspace.file_text import is_inside
from tiebreak.workspace.listing import NEVER_ENTERED, Listing, lies_in
from tiebreak.workspace.root import way_to
from tiebreak.workspace.settings import FILE_NAME
from tiebreak.workspace.surroundings import paths_binding
from tiebreak.workspace.workspace import Workspace

_KIN_OF_MARKDOWN = (".mdx", ".mdown", ".mkd", ".qmd", ".rmd")


class Unread(Struct, frozen=True, order=True):
    path: str
    reason: str
    can_be_included: bool = False
    is_never_a_plan: bool = False


def unread_near(workspace: Workspace, paths: Collection[str]) -> list[Unread]:
    """For a folder, what lies beside or below its plans. For a plan, what lies beside it."""
    folders = {path for path in paths if os.path.isdir(workspace.root / path)}  # noqa: PTH112
    plans = (path for path in paths if path not in folders and workspace.layouts_of(path))
    found = [each for folder in folders for each in _unread_under(workspace, folder)]
    for folder in set(map(posixpath.dirname, plans)):
        listing = workspace.files.tree(f"{folder}/")
        found += (
            why_unread(workspace, path, listing)
            for path in _markdown_in(listing, folder)
            if path not in paths and not (listing.has(path) and workspace.layouts_of(path))
        )
    return sorted(set(found))


def _unread_under(workspace: Workspace, folder: str) -> Iterator[Unread]:
    """Where there is no plan at all, any file may be the one that was meant."""
    layouts = workspace.layouts_under(folder)
    read = {path for layout in layouts for path in layout.paths}
    read.update(*(workspace.recall(paths_binding, layout) for layout in layouts))
    places = _folders_of(layouts) or {folder}
    listing = workspace.files.tree(f"{folder}/")
    for path in _markdown_under(workspace, listing, folder):
        if path not in read and lies_in(path, places) and not listing.is_stored(path):
            yield why_unread(workspace, path, listing)


def is_beside_a_plan(workspace: Workspace, path: str) -> bool:
    beside = workspace.files.listing.within(posixpath.dirname(path))
    return bool(own_folders_of(path)) or any(workspace.files.affiliation(p).kind for p in beside)


def why_unread(workspace: Workspace, path: str, listing: Listing | None = None) -> Unread:
    """For a file that is in no dossier. Without `listing`, it is one that the user named."""
    listing = listing or workspace.files.tree(path)
    if not is_markdown(path):
        return Unread(path, "only files that end in .md or .markdown are read")
    if listing.is_stored(path):
        return Unread(path, "it lies among the records, and is not named as one")
    if listing.is_excluded(path):
        return Unread(path, f"it is listed under `exclude` in {FILE_NAME}", is_never_a_plan=True)
    if _is_behind_a_link(listing, path):
        return Unread(path, "it lies behind a link to a folder, and those are not followed")
    if target := listing.barred_target(path):
        return Unread(path, f"it is a link to {target}, which is not read")
    if is_tooling(path):
        return Unread(path, "it is a tool's prompt or template", True, is_never_a_plan=True)
    if not listing.has(path) and (pattern := listing.ignored_by(path)):
        source = way_to(pattern.source, workspace.root)
        return Unread(path, f"git ignores it, by `{pattern.written}` in {source}", True)
    if is_project_file(path):
        reason = "it is a README, an agent's instructions or the like"
        return Unread(path, reason, True, is_never_a_plan=True)
    return Unread(path, "its name, folder and headings do not show it to be a plan", True)


def pattern_for(path: str) -> str:
    """Matches just this file, or this folder with a `/` after it."""
    return "/" + re.sub(r"([\\*?\[\]])", r"\\\1", path)


def _folders_of(layouts: Iterable[Layout]) -> set[str]:
    """In a dialect's own folder, a feature of which nothing was read is beside the others."""
    paths = {path for layout in layouts for path in layout.own}
    own = {folder[:-1] for path in paths for folder in own_folders_of(path)}
    return own | set(map(posixpath.dirname, paths))


def _is_behind_a_link(listing: Listing, path: str) -> bool:
    folder = posixpath.dirname(path)
    if listing.has(path) or not folder:
        return False
    return folder in listing.content(posixpath.dirname(folder)).links


def _markdown_in(listing: Listing, folder: str) -> list[str]:
    files = listing.content(folder).files
    return [path for path in files if is_markdown(path) or path.lower().endswith(_KIN_OF_MARKDOWN)]


def _markdown_under(workspace: Workspace, listing: Listing, top: str) -> Iterator[str]:
    waiting = [(top, True)]
    while waiting:
        folder, is_entered = waiting.pop()
        if (content := listing.content(folder)).is_root:
            continue
        yield from _markdown_in(listing, folder)
        # An ignored folder may be a build's, and vast, so only a dialect's is walked to its end.
        if is_entered or own_folders_of(f"{folder}/"):
            entered = set(listing.folders_in(folder))
            inner = (x for x in content.folders if posixpath.basename(x) not in NEVER_ENTERED)
            waiting += [(each, each in entered) for each in inner]
            outward = (link for link in content.links if not is_inside(workspace.root, link))
            yield from (path for link in outward for path in _markdown_in(listing, link))
