"""The project as a commit had it, so that today's rules can say what was already wrong there."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct, field

from tiebreak.documents.kinds import is_markdown
from tiebreak.engine.registry import features, is_companion
from tiebreak.workspace.git import MARKDOWN, Repository

_LINK = "120000"


class Baseline(Struct, frozen=True):
    folder: Path
    renamed_from: Mapping[str, str] = field(default_factory=dict)  # by today's path


@contextmanager
def baseline_at(root: Path, revision: str) -> Iterator[Baseline]:
    """A temporary copy of what Tiebreak reads. Raises `GitError` where git cannot give it."""
    repository = _Copier(root)
    with TemporaryDirectory(prefix="tiebreak-") as folder:
        if revision == "HEAD" and repository.has_no_commit():
            yield Baseline(Path(folder))
        else:
            commit = repository.commit_of(revision)
            repository.copy(commit, Path(folder))
            yield Baseline(Path(folder), repository.renames_since(commit))


class _Copier(Repository):
    # A checkout would be shorter, but it runs the filters that the repository names.
    def copy(self, commit: str, folder: Path) -> None:
        entries = []
        for entry in self._fields("ls-tree", "-r", "-z", commit):
            about, _, path = entry.partition("\t")
            mode, kind, blob = about.split()
            file = Path(os.path.normpath(folder / path))
            if kind == "blob" and _is_read(path) and folder in file.parents:
                entries.append((file, mode, blob))
        sizes = self.require(blob for *_, blob in entries)
        contents = self.contents_of(sizes)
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

    def renames_since(self, commit: str) -> dict[str, str]:
        form = "-z", "--name-status", "--relative", "--find-renames", "--diff-filter=R"
        fields = self._fields("diff-index", "--cached", *form, commit, "--", *MARKDOWN)
        return dict(zip(fields[2::3], fields[1::3], strict=True))


def _is_read(path: str) -> bool:
    is_input = any(each.reads and each.reads(path) for each in features())
    is_content = is_markdown(path) or is_companion(path) or is_input
    return is_content or path.startswith(".pic/")
