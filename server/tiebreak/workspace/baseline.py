"""The project as a commit had it, so that today's rules can say what was already wrong there."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from tiebreak.documents.kinds import is_markdown
from tiebreak.engine.registry import features, is_companion
from tiebreak.workspace.git import Repository

_LINK = "120000"


class Baseline(Struct, frozen=True):
    folder: Path
    renamed_from: Mapping[str, str]  # by today's path


@contextmanager
def baseline_at(root: Path, revision: str) -> Iterator[Baseline]:
    """A temporary copy of what Tiebreak reads. Raises `GitError` where git cannot give it."""
    repository = Repository(root)
    commit = repository.commit_of(revision)
    with TemporaryDirectory(prefix="tiebreak-") as folder:
        _copy(repository, commit, Path(folder))
        yield Baseline(Path(folder), repository.renames_since(commit))


def _copy(repository: Repository, commit: str, folder: Path) -> None:
    """A checkout would be shorter, but it runs the filters that the repository names."""
    entries = []
    for path, mode, blob in repository.files_at(commit):
        file = Path(os.path.normpath(folder / path))
        if _is_read(path) and folder in file.parents:
            entries.append((file, mode, blob))
    sizes = repository.require(blob for *_, blob in entries)
    contents = repository.contents_of(sizes)
    # All folders first, and no file twice, so that nothing is written through a link.
    for parent in {file.parent for file, *_ in entries}:
        with suppress(OSError):
            parent.mkdir(parents=True, exist_ok=True)
    for file, mode, blob in entries:
        with suppress(OSError, ValueError):
            if mode == _LINK:
                file.symlink_to(os.fsdecode(contents.get(blob, b"")))
            else:
                with file.open("xb") as copy:
                    copy.write(contents.get(blob, b""))
                    copy.truncate(sizes[blob])  # of one that is too large, only that matters


def _is_read(path: str) -> bool:
    is_input = any(each.reads and each.reads(path) for each in features())
    is_content = is_markdown(path) or is_companion(path) or is_input
    return is_content or path.startswith(".pic/")
