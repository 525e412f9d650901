"""What a feature's background work needs of the editor, which no request has called for."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from tiebreak.session.editor import Editor
from tiebreak.session.projects import Projects


class Desk(Protocol):
    @property
    def projects(self) -> Projects: ...

    @property
    def settings(self) -> Mapping[str, object]:
        """The user's."""

    @property
    def is_trusted(self) -> bool: ...

    def editor_for(self, uri: str) -> Editor:
        """A host for work that the user has not just asked for."""


class Gauge(NamedTuple):
    """For the status item."""

    brief: str
    detail: str
