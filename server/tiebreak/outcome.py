"""What an action returns, and how it fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import force_setattr

from tiebreak.findings import Edit, Location
from tiebreak.text.inline import for_message


class ActionError(Exception):
    """The action was refused or failed. `str()` is one message for the user."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(for_message(message))
        self.details = details  # Markdown: what the user should see all the same


class BadSettings(ActionError):
    """A setting is wrong. The message says which, and where it is."""


@contextmanager
def failing_on(kind: type[Exception]) -> Iterator[None]:
    """For a lower layer's error whose message is already one for the user."""
    try:
        yield
    except kind as error:
        raise ActionError(str(error)) from error


class Outcome(Struct, frozen=True):
    message: str  # one line of plain text
    edits: tuple[Edit, ...] = ()  # against the workspace's text as it was when the action returned
    show: Location | None = None  # where to take the user, once the edits are applied
    details: str = ""  # Markdown, for a face that has room for more than the message
    warnings: tuple[str, ...] = ()  # what could not be done, though the action succeeded
    doubtful: tuple[Edit, ...] = ()  # further edits, for a face in which a person can tick them

    def __post_init__(self) -> None:
        force_setattr(self, "message", for_message(self.message))
