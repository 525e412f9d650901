"""Says where text will go before it first goes there, and remembers a yes."""

import hashlib
import logging
import os
from collections.abc import Collection
from pathlib import Path

import platformdirs

from tiebreak.lsp.questions import CannotAsk, choice_of
from tiebreak.lsp.server import Server
from tiebreak.models.backends import Backend
from tiebreak.outcome import ActionError
from tiebreak.text.phrases import listed_files

_log = logging.getLogger(__name__)
_YES, _NO = "Send", "Cancel"
_ONCE_SAID_OF_LOOPBACK = ", on this machine"  # so a stored consent may be filed under it

# By destination: what an editor could not ask. A code action then offers to agree.
unanswered: dict[str, Backend] = {}
_agreed: set[str] = set()


def is_agreed(backend: Backend) -> bool:
    receipts = _receipt(backend), _receipt(backend, _ONCE_SAID_OF_LOOPBACK)
    # A relative folder would be looked up in the current one, which may be a cloned repository.
    is_stored = receipts[0].is_absolute() and any(map(os.path.exists, receipts))
    return is_stored or backend.destination in _agreed


async def has_consent(server: Server, backend: Backend, files: Collection[str]) -> bool:
    if is_agreed(backend):
        return True
    question = (
        f"Tiebreak will send passages of your documents to {backend.destination}. "
        f"This request takes them from {listed_files(files)}. "
        "It does so only at your request, and will not ask this again."
    )
    otherwise = "Nothing was sent. To consent, run the code action that says Agree, then ask again."
    try:
        answer = await choice_of(server, question, (_YES, _NO), otherwise=otherwise)
    except CannotAsk:
        unanswered[backend.destination] = backend
        raise
    if answer != _YES:
        return False
    _remember(backend)
    return True


def agree(destination: str) -> None:
    backend = unanswered.pop(destination, None)
    if backend is None:
        raise ActionError("No request is waiting for that consent.")
    _agreed.add(destination)
    _remember(backend)


def _receipt(backend: Backend, ending: str = "") -> Path:
    """A file for each destination, so that two editors never write over each other."""
    words = (backend.destination + ending).encode(errors="replace")
    digest = hashlib.sha256(words).hexdigest()[:16]
    folder = platformdirs.user_state_path("tiebreak", appauthor=False)
    return folder / "consent" / f"{backend.name}-{digest}"


def _remember(backend: Backend) -> None:
    if not (receipt := _receipt(backend)).is_absolute():
        return
    try:
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_text(f"{backend.destination}\n", encoding="utf-8", errors="replace")
    except OSError as error:
        _log.warning("Cannot remember the consent in %s: %s", receipt, error.strerror)
