"""What a flow needs of the terminal or the editor, for one request in one project."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.models.model import Model, model_for
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.session import Session
from tiebreak.workspace.workspace import Workspace

T = TypeVar("T")


class Cancelled(Exception):
    """The user stopped the work, or closed a question. It is no failure, so nothing falls back."""


class CannotAsk(ActionError):
    """The host shows no questions. The message says what to do instead."""


class Dispatch(Struct, frozen=True):
    """Text that is on its way to a model."""

    model: Model
    files: Collection[str]
    what: str  # completes "Sending … of these files"
    purpose: str  # completes "Asking the model …"
    calls: int = 1
    tokens: int = 0  # where they are estimated, `calls` is the most that may be needed


class Host(ABC):
    # If not, a flow asks nothing: the request has all its options, and is itself the consent.
    is_interactive = True

    def __init__(self, session: Session) -> None:
        self.session = session

    @abstractmethod
    def workspace(self) -> Workspace:
        """Good until the next `await`, after which the text and even the project may be others."""

    def model(self, files: Collection[str] = ()) -> Model:
        """The one that would be asked. Raises `ActionError` if there is none for these files."""
        return replace(self._model_for(files), spare=self.session.spare)

    def _model_for(self, files: Collection[str]) -> Model:
        return model_for(self.workspace(), files=files)

    @abstractmethod
    async def ask(
        self, question: str, choices: Sequence[str], *, otherwise: str, is_grave: bool = False
    ) -> str | None:
        """None if the user closes the question. Raises `CannotAsk` with `otherwise`."""

    @abstractmethod
    def progress(
        self, dispatch: Dispatch, cancel: Callable[[], None]
    ) -> AbstractAsyncContextManager[Callable[[], None]]:
        """Says what is sent, and calls `cancel` if the user stops it.

        It gives a function to call whenever a call has ended.
        """

    @abstractmethod
    async def apply(self, action: Callable[[Workspace], Outcome]) -> None:
        """Makes the action's edits to documents, and shows its outcome. It may run again."""

    @abstractmethod
    def refuse_if_read_only(self, path: str) -> None:
        """An answer costs money, so a flow first learns whether `apply` could change this file."""

    def store(self, write: Callable[[Workspace], T]) -> T:
        """For a file that Tiebreak writes by itself."""
        return write(self.workspace())

    @abstractmethod
    def warn(self, *sentences: str) -> None:
        """What the user must know, though the work goes on."""

    @abstractmethod
    def remark(self, *sentences: str) -> None:
        """A running commentary, which a host may leave out."""
