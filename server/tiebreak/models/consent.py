"""The destinations that the user has agreed to send text to."""

import logging
import os
from pathlib import Path

import platformdirs

from tiebreak.models.backends import Backend
from tiebreak.outcome import ActionError
from tiebreak.text.digest import digest_of

_log = logging.getLogger(__name__)
_ONCE_SAID_OF_LOOPBACK = ", on this machine"  # so a stored consent may be filed under it


class Consent:
    def __init__(self) -> None:
        # By destination: what a host could not ask. It may then offer another way to agree.
        self.unanswered: dict[str, Backend] = {}
        self._agreed: set[str] = set()

    def is_given(self, backend: Backend) -> bool:
        receipts = _receipt(backend), _receipt(backend, _ONCE_SAID_OF_LOOPBACK)
        # A relative folder would be looked up in the current one, which may be a cloned repository.
        is_stored = receipts[0].is_absolute() and any(map(os.path.exists, receipts))
        return is_stored or backend.destination in self._agreed

    def give(self, backend: Backend) -> None:
        _remember(backend)

    def give_late(self, destination: str) -> None:
        backend = self.unanswered.pop(destination, None)
        if backend is None:
            raise ActionError("No request is waiting for that consent.")
        self._agreed.add(destination)
        _remember(backend)


def state_folder() -> Path:
    return platformdirs.user_state_path("tiebreak", appauthor=False)


def _receipt(backend: Backend, ending: str = "") -> Path:
    """A file for each destination, so that two editors never write over each other."""
    return state_folder() / "consent" / f"{backend.name}-{digest_of(backend.destination + ending)}"


def _remember(backend: Backend) -> None:
    if not (receipt := _receipt(backend)).is_absolute():
        return
    try:
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_text(f"{backend.destination}\n", encoding="utf-8", errors="replace")
    except OSError as error:
        _log.warning("Cannot remember the consent in %s: %s", receipt, error.strerror)
