"""Reads earlier versions of Markdown files from git.

A repository's own config can name programs, so only plumbing that reads objects is used: it runs
no hook, filter, textconv or diff driver. The two ways left to start one are closed in `_run`.
"""

import os
from collections.abc import Iterable, Mapping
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

Blobs = Mapping[str, tuple[str, ...]]  # the ids of each path's versions, oldest first


class GitError(Exception):
    """The message is a sentence for the user."""


class Repository:
    """Paths are relative to `root`, which may be any folder of the repository."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def commit_of(self, revision: str) -> str:
        self._run("rev-parse", "--git-dir")
        # In two steps, because a suffix would become part of a search such as `:/fix`.
        named = self._answer("rev-parse", "--verify", "--end-of-options", revision)
        commit = named.isalnum() and self._answer("rev-parse", "--verify", f"{named}^{{commit}}")
        if not commit:
            raise GitError(f"'{revision}' is not a commit in {self.root}.")
        return commit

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
        forks = (self._answer("merge-base", "HEAD", trunk) for trunk in _TRUNKS)
        return next(filter(None, forks), None) or self.commit_of("HEAD")

    def blobs_at(self, commit: str) -> dict[str, str]:
        blobs = {}
        for entry in self._fields("ls-tree", "-r", "-z", commit):
            about, _, path = entry.partition("\t")
            if about.startswith(_REGULAR_FILE) and is_markdown(path):
                blobs[path] = about.split()[2]
        return blobs

    def blobs_since(self, commit: str) -> Blobs:
        """Each file as it was in `commit`, and in each later one. Renames are followed."""
        blobs = {path: [blob] for path, blob in self.blobs_at(commit).items()}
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
        if not (wanted := "\n".join(blobs)):
            return {}
        rows = map(
            str.split, self._run("cat-file", "--batch-check", feed=wanted).decode().split("\n")
        )
        sizes = {row[0]: int(row[2]) for row in rows if row[2:] and int(row[2]) <= MAX_BYTES}
        stream, texts = BytesIO(self._run("cat-file", "--batch", feed="\n".join(sizes))), {}
        for blob, size in sizes.items():
            stream.readline()
            with suppress(UnicodeDecodeError):
                texts[blob] = stream.read(size + 1)[:-1].decode("utf-8")
        return texts

    def _changes_since(self, commit: str) -> list[str]:
        limits = "--first-parent", "--reverse", f"--max-count={MAX_COMMITS}"
        chain = [commit, *self._answer("rev-list", *limits, f"{commit}..HEAD", "--").split()]
        steps = "".join(f"{later} {earlier}\n" for earlier, later in pairwise(chain))
        form = "-r", "-z", "--raw", "--no-commit-id", "--relative", "--find-renames"
        return self._fields("diff-tree", "--stdin", *form, "--", *_MARKDOWN, feed=steps)

    def _fields(self, *arguments: str, feed: str = "") -> list[str]:
        return os.fsdecode(self._run(*arguments, feed=feed)).split("\0")[:-1]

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
