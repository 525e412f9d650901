"""Reads earlier versions of Markdown files from git.

A repository's own config can name programs, so only plumbing that reads objects is used: it runs
no hook, filter, textconv or diff driver. The two ways left to start one are closed in `_run`.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from io import BytesIO
from itertools import pairwise
from pathlib import Path

from tiebreak.documents.kinds import is_markdown
from tiebreak.engine.file_rules.too_large import MAX_BYTES

MAX_COMMITS = 200  # earlier ones count as one change
MAX_VERSIONS = 8  # of one file: the oldest, and the latest
TIMEOUT_SECONDS = 60

_TRUNKS = ("origin/HEAD", "origin/main", "origin/master", "main", "master")
_MARKDOWN = (":(icase)*.md", ":(icase)*.markdown")
_REGULAR_FILE = "100"  # how its mode starts
_SET_BY_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_SHALLOW = " This clone is shallow: use `git fetch --unshallow`, or `fetch-depth: 0`."
_PARTIAL = (
    "This is a partial clone, which lacks some earlier versions, and Tiebreak never fetches. "
    "`git log --shortstat -m REV..HEAD` makes git fetch them. Or clone without a filter."
)

Blobs = Mapping[str, tuple[str, ...]]  # the ids of each path's versions, oldest first


class GitError(Exception):
    """The message is a sentence for the user."""


class Repository:
    """Paths are relative to `root`, which may be any folder of the repository."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def commit_of(self, revision: str) -> str:
        """Before the first commit, HEAD is the empty tree, so every file is new."""
        self._run("rev-parse", "--git-dir")
        # In two steps, because a suffix would become part of a search such as `:/fix`.
        is_an_option = revision.startswith("-")  # git knows --end-of-options only since 2.30
        named = "" if is_an_option else self._answer("rev-parse", "--verify", revision)
        commit = named.isalnum() and self._answer("rev-parse", "--verify", f"{named}^{{commit}}")
        if commit:
            return commit
        problem = f"'{revision}' is not a commit in {self.root}."
        if not self._has_no_commit():
            is_shallow = self._answer("rev-parse", "--is-shallow-repository") == "true"
            raise GitError(problem + _SHALLOW * is_shallow)
        if revision != "HEAD":
            raise GitError(f"{problem} This branch has none yet: commit first, or name HEAD.")
        return self._answer("hash-object", "-t", "tree", "--stdin")

    def _has_no_commit(self) -> bool:
        on_a_branch = self._answer("symbolic-ref", "HEAD")
        return bool(on_a_branch) and not self._answer("rev-parse", "--verify", "HEAD")

    def user_name(self) -> str:
        return self._answer("config", "user.name")

    def excludes_file(self) -> str:
        return self._answer("config", "--path", "core.excludesFile")

    def common_folder(self) -> str:
        return self._answer("rev-parse", "--git-common-dir")

    def tracked(self) -> list[str]:
        """The Markdown files that were added to git."""
        return self._answer("ls-files", "-z", "--", *_MARKDOWN).split("\0")[:-1]

    def checkout(self) -> str:
        """What was last checked out. A commit leaves it as it was."""
        return self._answer("symbolic-ref", "HEAD") or self._answer(
            "rev-list", "--walk-reflogs", "--grep-reflog=^checkout:", "-1", "HEAD", "--"
        )

    def branch_point(self) -> str:
        """Empty where there is no commit."""
        forks = (self._answer("merge-base", "HEAD", trunk) for trunk in (*_TRUNKS, "HEAD"))
        return next(filter(None, forks), "")

    def files_at(self, commit: str) -> Iterator[tuple[str, str, str]]:
        """The path, mode and id of each file or link."""
        for entry in self._fields("ls-tree", "-r", "-z", commit):
            about, _, path = entry.partition("\t")
            mode, kind, blob = about.split()
            if kind == "blob":
                yield path, mode, blob

    def blobs_at(self, commit: str) -> dict[str, str]:
        return {
            path: blob
            for path, mode, blob in self.files_at(commit)
            if mode.startswith(_REGULAR_FILE) and is_markdown(path)
        }

    def renames_since(self, commit: str) -> dict[str, str]:
        """By today's path."""
        form = "-z", "--name-status", "--relative", "--find-renames", "--diff-filter=R"
        fields = self._fields("diff-index", "--cached", *form, commit, "--", *_MARKDOWN)
        return dict(zip(fields[2::3], fields[1::3], strict=True))

    def blobs_since(self, commit: str, first: Mapping[str, str]) -> Blobs:
        """Those that `commit` has, which are `first`, and each later one. Renames are followed."""
        blobs = {path: [blob] for path, blob in first.items()}
        fields = iter(self._changes_since(commit))
        for about in fields:
            _, mode, _, blob, status = about.split()
            earlier = blobs.pop(path := next(fields), [])
            if status.startswith("R"):
                path = next(fields)
            if mode.startswith(_REGULAR_FILE):
                blobs[path] = [*(each for each in earlier if each != blob), blob]
        return {path: (ids[0], *ids[1:][1 - MAX_VERSIONS :]) for path, ids in blobs.items()}

    def texts_of(self, blobs: Iterable[str]) -> dict[str, str]:
        """By id. What is missing, too large or not UTF-8 is left out."""
        texts = {}
        for blob, content in self.contents_of(self._sizes_of(blobs)).items():
            with suppress(UnicodeDecodeError):
                texts[blob] = content.decode("utf-8")
        return texts

    def require(self, blobs: Iterable[str]) -> dict[str, int]:
        """The size of each. Without one of them a comparison would be wrong, so that raises."""
        wanted = set(blobs)
        sizes = self._sizes_of(wanted)
        if missing := wanted - sizes.keys():
            damaged = f"git cannot read {self.root}: the object {min(missing)} is missing."
            raise GitError(_PARTIAL if self._is_partial() else damaged)
        return sizes

    def contents_of(self, sizes: Mapping[str, int]) -> dict[str, bytes]:
        """What is too large is left out."""
        wanted = {blob: size for blob, size in sizes.items() if size <= MAX_BYTES}
        stream, contents = BytesIO(self._batch("--batch", wanted)), {}
        for blob, size in wanted.items():
            stream.readline()
            contents[blob] = stream.read(size + 1)[:-1]
        return contents

    def _sizes_of(self, blobs: Iterable[str]) -> dict[str, int]:
        rows = map(str.split, self._batch("--batch-check", blobs).decode().split("\n"))
        return {row[0]: int(row[2]) for row in rows if row[2:]}

    def _batch(self, form: str, blobs: Iterable[str]) -> bytes:
        feed = "\n".join(blobs)
        return self._objects("cat-file", form, feed=feed) if feed else b""

    def _is_partial(self) -> bool:
        keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
        return bool(self._answer("config", "--get-regexp", keys))

    def _objects(self, *arguments: str, feed: str) -> bytes:
        """Each version of git fails in other words where it may not fetch an object."""
        try:
            return self._run(*arguments, feed=feed)
        except GitError as error:
            if self._is_partial():
                raise GitError(_PARTIAL) from error
            raise

    def _changes_since(self, commit: str) -> list[str]:
        limits = "--first-parent", "--reverse", f"--max-count={MAX_COMMITS}"
        chain = [commit, *self._answer("rev-list", *limits, f"{commit}..HEAD", "--").split()]
        steps = "".join(f"{later} {earlier}\n" for earlier, later in pairwise(chain))
        form = "-r", "-z", "--raw", "--no-commit-id", "--relative", "--find-renames"
        return self._fields("diff-tree", "--stdin", *form, "--", *_MARKDOWN, feed=steps)

    def _fields(self, *arguments: str, feed: str = "") -> list[str]:
        return os.fsdecode(self._objects(*arguments, feed=feed)).split("\0")[:-1]

    def _answer(self, *arguments: str) -> str:
        """Empty where git has none."""
        try:
            return os.fsdecode(self._run(*arguments)).strip()
        except GitError:
            return ""

    def _run(self, *arguments: str, feed: str = "") -> bytes:
        import shutil
        import subprocess  # slow to load, and only history needs them

        git = shutil.which("git")
        if git is None or not Path(git).is_absolute():  # a relative one may be the repository's
            raise GitError("git is not installed, or not on the PATH.")
        inherited = {name: v for name, v in os.environ.items() if name not in _SET_BY_A_HOOK}
        try:
            run = subprocess.run(
                [git, "-C", self.root, "-c", "core.fsmonitor=", *arguments],
                input=feed.encode(),
                capture_output=True,
                # A partial clone would fetch what it lacks, by a command of its own choosing.
                env={**inherited, "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""},
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise GitError(f"Cannot run git: {error}.") from error
        if run.returncode:
            reason = run.stderr.decode(errors="replace").partition("\n")[0].removeprefix("fatal: ")
            raise GitError(f"git cannot read {self.root}: {reason}.")
        return run.stdout


def blob_of(text: str) -> str:
    """The id that git usually gives this text. A match saves asking for it."""
    data = text.encode(errors="replace")
    import hashlib  # slow to load, and only history needs it

    return hashlib.sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()
