"""Reads one file, or says why it cannot be read."""

import os
import stat
from pathlib import Path

from tiebreak.engine.file_rules import encoding, too_large, unreadable
from tiebreak.engine.rule import Rule
from tiebreak.findings import Finding, Location


def read_text(file: Path, path: str) -> str | Finding:
    """The text as saved, with its BOM and line endings. `path` is the name used in a finding."""
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            return _problem(unreadable.RULE, path, "Cannot read this: it is not a regular file")
        if status.st_size > too_large.MAX_BYTES:
            return oversize(path, status.st_size)
        return file.read_bytes().decode("utf-8")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        byte = error.object[error.start]
        message = f"This file is not UTF-8 (byte 0x{byte:02X} on line {line}). Save it as UTF-8"
        return _problem(encoding.RULE, path, message, line)
    except OSError as error:
        return _problem(unreadable.RULE, path, f"Cannot read this file: {error.strerror}")


def names_a_drive(path: str) -> bool:
    """A document may name `//host/share`, and even a look there would make Windows sign in."""
    return bool(os.path.splitdrive(path)[0])


def is_inside(root: Path, path: str) -> bool:
    """Whether a path stays in the root once its links are followed."""
    if names_a_drive(path):
        return False
    return Path(os.path.realpath(root / path)).is_relative_to(os.path.realpath(root))


def stray(root: Path, path: str) -> Finding | None:
    """A cloned repository could link to any file of the user's, and have it sent to a model."""
    # `mediate` may be given a report that lies elsewhere. An unsaved buffer may have any name.
    if path.startswith("../") or "\0" in path or is_inside(root, path):
        return None
    message = (
        "This file is not read, because a link leads it outside the project. "
        "Copy it into the project, or check it where it really lies"
    )
    return _problem(unreadable.RULE, path, message)


def oversize(path: str, size: int) -> Finding:
    limit = too_large.MAX_BYTES / 1e6
    message = (
        f"This file is {size / 1e6:.1f} MB, over the limit of {limit:.0f} MB, so it is skipped"
    )
    return _problem(too_large.RULE, path, message)


def _problem(rule: Rule, path: str, message: str, line: int = 1) -> Finding:
    return rule.finding(message, Location(path, line, 1, line, 1))
