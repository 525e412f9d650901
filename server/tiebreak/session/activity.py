"""What happens to documents, for work that the user has asked to follow them."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    OPENED = auto()
    TYPED = auto()
    SAVED = auto()
    WRITTEN = auto()  # on disk, by anyone
    CLOSED = auto()


class Event(NamedTuple):
    kind: Kind
    uri: str
    text: str = ""  # as it was opened


class Activity:
    def __init__(self) -> None:
        self._listeners: list[Callable[[Event], None]] = []

    def listen(self, listener: Callable[[Event], None]) -> None:
        self._listeners.append(listener)

    def note(self, kind: Kind, uri: str, text: str = "") -> None:
        for listener in self._listeners:
            listener(Event(kind, uri, text))
