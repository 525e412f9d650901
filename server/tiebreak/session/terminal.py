"""What a feature's terminal command declares, and what it needs of the terminal.

Such a command is a module that is named after it, with `PARAMETERS` and `run(terminal, …)`. That
gets each parameter by its name, and its docstring is the command's help.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterable, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from msgspec import Struct

from tiebreak.models.backends import estimate_tokens
from tiebreak.models.gate import Banned
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.host import Host
from tiebreak.text.escaping import one_line
from tiebreak.text.phrases import listed_files
from tiebreak.workspace import writer
from tiebreak.workspace.root import absolute, shown
from tiebreak.workspace.workspace import Workspace

T = TypeVar("T")

MAX_ANSWER_BYTES = 1_000_000


class Takes(Enum):
    TEXT = auto()
    NOTHING = auto()  # a flag; one that is spelled `--a/--no-a` may also be None
    NUMBER = auto()  # from 1
    FILE = auto()  # a `Path` that exists; the command says why it cannot be read
    READABLE_FILE = auto()
    FOLDER = auto()
    PATH = auto()  # a file or folder that exists
    ANY_FILE = auto()  # a `Path` that need not exist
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
    is_required: bool = False


SINCE = Option(
    "since",
    "--since",
    "Also find the lines that edits since this git commit have left stale.",
    placeholder="REV",
)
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


class Terminal(ABC):
    """No text that it prints can drive the terminal."""

    @abstractmethod
    def open(self, path: Path, since: str | None = None) -> Workspace:
        """The project that the path lies in."""

    @abstractmethod
    def projects(self, path: Path, since: str | None = None) -> list[tuple[Workspace, str]]:
        """That one, and those that the path holds. Each comes with the path from its root."""

    def in_each_project(
        self, path: Path, find: Callable[[Workspace, str], Sequence[T]], since: str | None = None
    ) -> list[T]:
        """What there is to send. A project that bans models is left out, and stops no other."""
        found, refused = list[T](), dict[Path, Banned]()
        for workspace, inside in self.projects(path, since):
            try:
                found += find(workspace, inside)
            except Banned as error:
                refused[workspace.root] = error
        notes = [
            f"{shown(root, '')}: {error}" if absolute(path) in root.parents else str(error)
            for root, error in refused.items()
        ]
        if notes and not found:
            raise Banned(" ".join(notes))
        for note in notes:
            self.tell(note)
        return found

    def print_prompt(self, prompt: str, files: Iterable[str], gaps: Iterable[str]) -> None:
        """For `PRINT_PROMPT`. Only the prompt goes to stdout, so that it can be piped."""
        self.print(prompt)
        names = listed_files(dict.fromkeys(files))
        advice = (
            f"The prompt has about {estimate_tokens(prompt):,} tokens, from {names}. "
            "Save the answer, and run this again with --answer FILE in place of --print-prompt."
        )
        self.print("\n".join([*gaps, advice]), is_aside=True)

    @abstractmethod
    def run(
        self,
        workspace: Workspace,
        flow: Callable[[Host], Coroutine[Any, Any, T]],
        show: Callable[[Outcome], None] = ...,
    ) -> T:
        """`show` gets each outcome that the flow applies."""

    def save(self, workspace: Workspace, action: Callable[[], Outcome]) -> Outcome:
        """Computes the edits and saves them under one lock, so that no other run's are lost."""
        with writer.locked(workspace.root):
            outcome = action()
            writer.save_edits(workspace.root, outcome.edits)
        return outcome

    def answer_in(self, file: BinaryIO | None, print_prompt: bool) -> str | None:
        """The text that was given as `ANSWER`."""
        if file is None:
            return None
        if print_prompt:
            raise Misuse("Use --print-prompt first, and --answer in a second run.")
        data = file.read(MAX_ANSWER_BYTES + 1)
        if len(data) > MAX_ANSWER_BYTES:
            raise ActionError(f"The answer is too large: over {MAX_ANSWER_BYTES:,} bytes.")
        try:
            return data.decode()
        except UnicodeDecodeError:
            raise ActionError("The answer is not UTF-8. Save it as UTF-8.") from None

    @abstractmethod
    def print(self, text: str, *, is_aside: bool = False) -> None:
        """An aside stays out of what a script reads."""

    def tell(self, line: str) -> None:
        """An aside, kept to one line."""
        self.print(one_line(line), is_aside=True)

    @property
    @abstractmethod
    def is_attended(self) -> bool:
        """Whether a person is there to answer."""

    @abstractmethod
    def confirm(self, question: str) -> bool:
        """False if no person is there to answer."""
