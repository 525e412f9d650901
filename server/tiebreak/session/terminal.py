"""What a feature's terminal command declares, and what it needs of the terminal.

Such a command is a module that is named after it, with `PARAMETERS` and `run(terminal, …)`. That
gets each parameter by its name, and its docstring is the command's help.
"""

from collections.abc import Callable, Coroutine
from enum import Enum, auto
from pathlib import Path
from typing import Any, BinaryIO, Protocol, TypeVar

from msgspec import Struct

from tiebreak.outcome import Outcome
from tiebreak.session.host import Host
from tiebreak.workspace.workspace import Workspace

T = TypeVar("T")


class Takes(Enum):
    TEXT = auto()
    NOTHING = auto()  # a flag; one that is spelled `--a/--no-a` may also be None
    NUMBER = auto()  # from 1
    FILE = auto()  # a `Path` that exists; the command says why it cannot be read
    READABLE_FILE = auto()
    FOLDER = auto()
    INPUT = auto()  # an open file, or stdin for `-`
    OUTPUT = auto()  # the name of a file to write, or `-`


class Choice(Struct, frozen=True):
    values: tuple[str, ...]
    in_any_case: bool = False


class Argument(Struct, frozen=True):
    name: str
    placeholder: str
    takes: Takes
    is_required: bool = True


class Option(Struct, frozen=True):
    name: str
    flags: str  # its spellings, between spaces
    help: str | None = None
    takes: Takes | Choice = Takes.TEXT
    placeholder: str | None = None
    default: str | None = None
    is_repeatable: bool = False


# For a command whose prompt any agent or chat window may answer.
PRINT_PROMPT = Option(
    "print_prompt",
    "--print-prompt",
    "Print a prompt for any agent or chat window, and call no model.",
    Takes.NOTHING,
)
ANSWER = Option(
    "answer",
    "--answer",
    "Take the answer to that prompt from this file, or from stdin for -.",
    Takes.INPUT,
    "FILE",
)


class Misuse(Exception):
    """The arguments do not go together. The command exits with status 2."""


class Terminal(Protocol):
    """No text that it prints can drive the terminal."""

    def open(self, path: Path) -> Workspace:
        """The project that the path lies in."""

    def run(
        self,
        workspace: Workspace,
        flow: Callable[[Host], Coroutine[Any, Any, T]],
        show: Callable[[Outcome], None] = ...,
    ) -> T:
        """`show` gets each outcome that the flow applies."""

    def save(self, workspace: Workspace, action: Callable[[], Outcome]) -> Outcome:
        """Makes the edits of an action that needs no model."""

    def answer_in(self, file: BinaryIO | None, print_prompt: bool) -> str | None:
        """The text that was given as `ANSWER`."""

    def print(self, text: str, *, is_aside: bool = False) -> None:
        """An aside stays out of what a script reads."""

    def tell(self, line: str) -> None:
        """An aside, kept to one line."""

    def confirm(self, question: str) -> bool:
        """False if no person is there to answer."""
