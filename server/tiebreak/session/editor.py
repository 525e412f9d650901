"""What a feature's editor command needs of the editor.

Such a command is an async function that takes the editor, and its module's `COMMANDS` names it.
The request's first argument is the document that was acted on. The others are checked against
their annotations.
"""

from abc import abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.host import Host
from tiebreak.session.project import NOWHERE
from tiebreak.workspace.workspace import Workspace


class Editor(Host):
    """For a request that was made in one document."""

    @property
    @abstractmethod
    def path(self) -> str:
        """That document's."""

    @property
    def settings(self) -> Mapping[str, object]:
        """The user's own."""
        return self.session.options.settings

    @property
    @abstractmethod
    def shows_previews(self) -> bool:
        """Whether a person gets to tick an outcome's doubtful edits. If not, they are dropped."""

    def saved_path(self, otherwise: str) -> str:
        if self.workspace().root == NOWHERE:
            raise ActionError(otherwise)
        return self.path

    @abstractmethod
    def start(self, name: str, flow: Callable[[], Awaitable[object]]) -> None:
        """In the background, as some editors give up on a command that takes as long as a model."""

    @abstractmethod
    async def record(self, action: Callable[[Workspace], Outcome]) -> None:
        """As `apply`, for an action that writes a record. It is refused where none can be kept."""

    @abstractmethod
    async def go_to(self, place: Mapping[str, Any]) -> None:
        """For what `views.place` gives."""

    @abstractmethod
    def tell(self, message: str) -> None: ...

    @abstractmethod
    def log(self, text: str) -> None: ...

    @abstractmethod
    def failures_shown(self) -> AbstractContextManager[None]:
        """Shows what fails inside it, and lets the command go on."""
