"""What a feature's background work needs of the editor, which no request has called for."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tiebreak.session.editor import Editor
from tiebreak.session.projects import Projects
from tiebreak.session.session import Session


class Desk(NamedTuple):
    session: Session
    projects: Projects
    editor_for: Callable[[str], Editor]  # by URI: a host for work that was not just asked for

    @property
    def settings(self) -> Mapping[str, object]:
        return self.session.options.settings

    @property
    def is_trusted(self) -> bool:
        return self.session.options.trusted


class Gauge(NamedTuple):
    """For the status item."""

    brief: str
    detail: str
