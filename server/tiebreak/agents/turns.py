"""What a project's Markdown was when a turn began, so that any way of changing it is noticed."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from tiebreak.agents.journal import Journal, Version
from tiebreak.documents.kinds import is_markdown
from tiebreak.text.source import Source
from tiebreak.workspace.disk import stamp_of
from tiebreak.workspace.file_text import is_inside, read_text
from tiebreak.workspace.git import GitError, Repository, blob_of
from tiebreak.workspace.listing import Listing
from tiebreak.workspace.root import find_root
from tiebreak.workspace.settings import read_settings

MAX_FOLDERS = 20_000  # a larger tree would hold up every prompt

Earlier = dict[Path, str]  # the text that each changed file had; empty for a new one


def begin_turn(journal: Journal, folders: Iterable[Path]) -> None:
    memory = journal.memory
    roots = dict.fromkeys(find_root(folder, folder) for folder in folders)
    watched = {root: files for root in roots if (files := _markdown_in(root)) is not None}
    memory.at_start = _versions(journal, (file for each in watched.values() for file in each))
    memory.roots, memory.edited = [*map(str, watched)], {}
    journal.forget_ended_sessions()


def note_edit(journal: Journal, file: Path, before: str | None) -> None:
    memory = journal.memory
    if before is not None and (not memory.roots or not before):
        memory.at_start.setdefault(str(file), journal.keep(before))
    memory.edited[str(file)] = journal.keep(text_in(file))


def last_seen(journal: Journal, file: Path) -> str | None:
    """Empty for a file that was not there. None where that is not known."""
    memory = journal.memory
    if version := memory.edited.get(str(file)) or memory.at_start.get(str(file)):
        return journal.text_of(version)
    roots = (Path(root) for root in memory.roots if file.is_relative_to(root))
    return "" if any(file in (_markdown_in(root) or ()) for root in roots) else None


def changed_in_turn(journal: Journal, folder: Path) -> Earlier:
    """Where the turn's start was not seen, the last commit stands in for it."""
    memory = journal.memory
    listed = [file for root in memory.roots for file in _markdown_in(Path(root)) or ()]
    now = _versions(journal, {*listed, *filter(os.path.lexists, map(Path, memory.at_start))})
    earlier = {} if memory.roots else _since_the_last_commit(find_root(folder, folder))
    for name in memory.at_start.keys() | now.keys():
        was, current = memory.at_start.get(name), now.get(name)
        if not (was and current and was.digest == current.digest):
            earlier[Path(name)] = journal.text_of(was) if was else ""
    return _following_moves(earlier)


def text_in(file: Path) -> str:
    """Empty for a file that is gone or cannot be read."""
    text = read_text(file, file.name)
    return text if isinstance(text, str) else ""


def as_committed(root: Path, files: Iterable[Path]) -> Earlier:
    """Those that differ from the last commit, or were deleted since. Raises `GitError`."""
    repository = Repository(root)
    blobs = repository.blobs_at(repository.commit_of("HEAD"))
    was = {root / path: blob for path, blob in blobs.items()}
    gone = (file for file in was if not os.path.lexists(file))
    changed = [file for file in (*files, *gone) if was.get(file) != blob_of(text_in(file))]
    texts = repository.texts_of(was[file] for file in changed if file in was)
    found = {file: texts.get(was.get(file, ""), "") for file in changed}
    return {f: text for f, text in found.items() if Source(text).text != Source(text_in(f)).text}


def _since_the_last_commit(root: Path) -> Earlier:
    with suppress(GitError):
        return as_committed(root, _markdown_in(root) or ())
    return {}


def _versions(journal: Journal, files: Iterable[Path]) -> dict[str, Version]:
    versions = {}
    for file in files:
        known, stamp = journal.memory.at_start.get(str(file)), str(stamp_of(file))
        if known is None or known.stamp != stamp:
            known = journal.keep(text_in(file), stamp)
        versions[str(file)] = known
    return versions


def _markdown_in(top: Path) -> list[Path] | None:
    """With that of the projects below it. None for a tree that is too large to watch."""
    if top in (Path.home(), Path(top.anchor)):
        return None
    files = list[Path]()
    for count, more in enumerate(_by_folder(top)):
        if count > MAX_FOLDERS:
            return None
        files += more
    return files


def _by_folder(root: Path) -> Iterator[list[Path]]:
    settings = read_settings(root)
    listing = Listing(root, settings, ())

    def readable(paths: Iterable[str]) -> list[Path]:
        named = (path for path in paths if path.encode(errors="ignore").decode() == path)
        return [root / x for x in named if not os.path.islink(root / x) or is_inside(root, x)]  # noqa: PTH114

    yield readable(filter(is_markdown, listing.content(posixpath.normpath(settings.records)).files))
    for folder in listing.walk(""):
        if listing.content(folder).is_root:
            yield from _by_folder(root / folder)
        else:
            yield readable(listing.within(folder))


def _following_moves(earlier: Mapping[Path, str]) -> Earlier:
    """A file that moved takes its findings along, and they are no news."""
    result = dict(earlier)
    for likeness in (lambda _, text: text, lambda file, _: file.name):
        gone = defaultdict(list)
        for file in sorted(result):
            if not os.path.lexists(file):
                gone[likeness(file, result[file])].append(file)
        for file in sorted(result) if gone else ():
            if not result.get(file, True) and (origins := gone[likeness(file, text_in(file))]):
                result[file] = result.pop(origins.pop(0))
    return result
