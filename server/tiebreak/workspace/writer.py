"""Changes files so that each is whole at every moment, and none lies outside the root."""

import errno
import os
import secrets
import shutil
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tiebreak.findings import Edit, Finding, apply_edits
from tiebreak.outcome import ActionError
from tiebreak.text.source import Source
from tiebreak.workspace.file_text import read_text

LOCK = ".pic/tiebreak.lock"
LOCK_SECONDS = 30


class WriteError(ActionError):
    """`str()` names the file and the cause. The file is as it was."""


def writable(root: Path, path: str) -> Path:
    """Where a path really leads, if Tiebreak may write there."""
    file, top = Path(os.path.realpath(root / path)), Path(os.path.realpath(root))
    if not file.is_relative_to(top) or ".git" in map(str.lower, file.relative_to(top).parts):
        raise WriteError(f"Cannot write {path}: it leads outside the project's files.")
    nearest = next(each for each in (file, *file.parents) if os.path.lexists(each))
    # A file is replaced by a rename, which its folder must allow.
    for each in (file, file.parent) if nearest.is_file() else (nearest,):
        if not os.access(each, os.W_OK):
            what = "it" if each == file else "its folder"
            raise WriteError(f"Cannot write {path}: {what} is read-only.")
    return file


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Keeps other Tiebreak processes from writing. It may be nested."""
    import filelock  # not held by a server that only reads

    with _reporting(LOCK):
        file = writable(root, ".pic") / Path(LOCK).name
        file.parent.mkdir(exist_ok=True)
        lock = filelock.FileLock(file, is_singleton=True)
        try:
            lock.acquire(timeout=LOCK_SECONDS)
        except filelock.Timeout:
            raise WriteError(f"Another Tiebreak process holds {LOCK}. Try again.") from None
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            # Removed while held: filelock gives a waiting process that opened it a fresh one.
            with suppress(OSError):
                file.unlink()
        lock.release()


def create(root: Path, path: str, text: str) -> None:
    """Never overwrites."""
    with _staged(root, path, text) as (staged, file):
        _name_anew(staged, file)


def move(root: Path, path: str, new_path: str) -> None:
    """Never overwrites."""
    with _reporting(new_path):
        file = writable(root, path)
        _name_anew(file, writable(root, new_path))
        (root / path).unlink(missing_ok=True)


def remove(root: Path, path: str) -> None:
    """A link goes itself, and not what it leads to."""
    with _reporting(path):
        if os.path.lexists(root / path):
            (writable(root, Path(path).parent.as_posix()) / Path(path).name).unlink()


def _name_anew(file: Path, new: Path) -> None:
    """A link refuses a taken name in one step, but FAT and many shared folders have no links."""
    try:
        os.link(file, new)
    except OSError:
        if os.path.lexists(new):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST)) from None
        file.rename(new)


def replace(root: Path, path: str, text: str | bytes) -> None:
    with _staged(root, path, text) as (staged, file):
        status = file.stat()
        # Only root may give a file away, and in a container root often works on a user's files.
        if sys.platform != "win32":
            with suppress(OSError):
                os.chown(staged, status.st_uid, status.st_gid)
        shutil.copymode(file, staged)
        staged.replace(file)


def append_line(root: Path, path: str, line: str) -> None:
    """One write, so that it cannot mix with the lines that other tools append."""
    with _reporting(path), writable(root, path).open("a+b", buffering=0) as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 2, 0))
        tail = file.read()
        newline = b"\r\n" if tail == b"\r\n" else b"\n"
        opening = newline if tail and not tail.endswith(b"\n") else b""
        whole = opening + line.encode() + newline
        if (written := file.write(whole)) < len(whole):
            # What another tool has appended since must stay. `status --mend` then parts the two.
            if file.tell() == os.fstat(file.fileno()).st_size:
                file.truncate(file.tell() - written)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def save_edits(root: Path, edits: Iterable[Edit]) -> None:
    """Applies edits to the files on disk. Hold the lock from before they are computed."""
    by_path = defaultdict(list)
    for edit in edits:
        by_path[edit.at.path].append(edit)
    for path, own in by_path.items():
        exists = os.path.lexists(root / path)
        text = read_text(root / path, path) if exists else ""
        if isinstance(text, Finding):
            raise WriteError(f"{path}: {text.message}.")
        source = Source(text)
        for at in (edit.at for edit in own):
            start = source.raw_offset(at.line, at.column)
            if Source(text[start : source.raw_offset(at.end_line, at.end_column)]).text != at.quote:
                raise WriteError(f"{path} changed while Tiebreak was working on it. Try again.")
        (replace if exists else create)(root, path, apply_edits(source, own))


def sweep(root: Path, path: str) -> None:
    """Removes the copy of a file that a killed run was about to put in its place."""
    with suppress(OSError, WriteError):
        file = writable(root, path)
        for abandoned in file.parent.glob(f"{_staging_name(file)}-*.tmp"):
            abandoned.unlink()


def _staging_name(file: Path) -> str:
    return f".tiebreak-{zlib.crc32(os.fsencode(file.name)):08x}"


@contextmanager
def _staged(root: Path, path: str, text: str | bytes) -> Iterator[tuple[Path, Path]]:
    with _reporting(path):
        file = writable(root, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        sweep(root, path)
        staged = file.with_name(f"{_staging_name(file)}-{secrets.token_hex(6)}.tmp")
        try:
            with staged.open("xb") as stream:
                stream.write(text.encode() if isinstance(text, str) else text)
                stream.flush()
                os.fsync(stream.fileno())
            yield staged, file
        finally:
            staged.unlink(missing_ok=True)


@contextmanager
def _reporting(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"Cannot write {path}: {error.strerror or error}.") from error
