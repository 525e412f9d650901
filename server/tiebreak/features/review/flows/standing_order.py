"""Which projects the user wants kept reviewed, and how many calls that has taken today.

Both lie in the user's own state folder, so that no repository has a say.
"""

import os
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import NamedTuple

from tiebreak.models.consent import state_folder
from tiebreak.models.model import user_settings
from tiebreak.outcome import ActionError
from tiebreak.text.digest import digest_of

_ON, _OFF = "on", "off"


class Allowance(NamedTuple):
    used: int
    limit: int

    @property
    def words(self) -> str:
        return f"Reviews of changes have used {self.used} of today's {self.limit} calls."


def answer_for(root: Path) -> bool | None:
    """None until the user has said."""
    try:
        return _order(root).read_text("utf-8", "replace").startswith(f"{_ON}\n")
    except (OSError, ActionError):
        return None


def remember(root: Path, *, is_on: bool) -> None:
    _write(_order(root), "wb", f"{_ON if is_on else _OFF}\n".encode() + os.fsencode(root) + b"\n")


def allowance(settings: Mapping[str, object]) -> Allowance:
    try:
        used = _tally().stat().st_size
    except (OSError, ActionError):
        used = 0
    return Allowance(used, user_settings(settings).daily_calls)


def spend(settings: Mapping[str, object]) -> None:
    """Counts one call, or raises `ActionError`. A call that cannot be counted is not made."""
    used, limit = allowance(settings)
    if used >= limit:
        raise ActionError(
            f"Reviews of changes have used today's {limit} calls, and go on tomorrow. "
            "You can still review by hand, or raise the setting dailyCalls."
        )
    _write(_tally(), "ab", b".")  # a byte for each call, so that two editors can share the file


def _folder() -> Path:
    if not (folder := state_folder()).is_absolute():
        raise ActionError(
            f"The state folder {folder} is a relative path, so nothing is kept there."
        )
    return folder / "reviews"


def _order(root: Path) -> Path:
    return _folder() / f"project-{digest_of(os.path.realpath(root))}"


def _tally() -> Path:
    return _folder() / f"calls-{date.today().isoformat()}"


def _write(file: Path, mode: str, content: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open(mode) as stream:
            stream.write(content)
    except OSError as error:
        raise ActionError(f"Cannot write {file}: {error.strerror}.") from error
