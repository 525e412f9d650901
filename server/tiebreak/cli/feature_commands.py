"""Makes a click command of a feature's terminal command."""

import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, TypeVar

import click

from tiebreak.cli.actions import reporting_failure, save, tell
from tiebreak.cli.host import TerminalHost, run
from tiebreak.cli.parameters import decorator_for
from tiebreak.cli.targets import by_workspace, open_workspace
from tiebreak.cli.terminal import inert, say
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.host import Host
from tiebreak.session.terminal import Misuse, Terminal
from tiebreak.workspace.workspace import Workspace

T = TypeVar("T")

MAX_ANSWER_BYTES = 1_000_000


def command_of(name: str, module: ModuleType) -> click.Command:
    def callback(**given: object) -> None:
        with reporting_failure():
            module.run(ClickTerminal(), **given)

    for declared in reversed(module.PARAMETERS):
        decorator_for(declared)(callback)
    return click.command(name, help=module.run.__doc__)(callback)


class ClickTerminal(Terminal):
    def open(self, path: Path, since: str | None = None) -> Workspace:
        return open_workspace(path, since)

    def projects(self, path: Path, since: str | None = None) -> list[tuple[Workspace, str]]:
        return [(workspace, inside[0]) for workspace, inside in by_workspace([path], since)]

    def run(
        self,
        workspace: Workspace,
        flow: Callable[[Host], Coroutine[Any, Any, T]],
        show: Callable[[Outcome], None] = lambda _: None,
    ) -> T:
        return run(flow(TerminalHost(workspace, show)))

    def save(self, workspace: Workspace, action: Callable[[], Outcome]) -> Outcome:
        return save(workspace, action)

    def answer_in(self, file: BinaryIO | None, print_prompt: bool) -> str | None:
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

    def print(self, text: str, *, is_aside: bool = False) -> None:
        say(inert(text), err=is_aside)

    def tell(self, line: str) -> None:
        tell(line)

    @property
    def is_attended(self) -> bool:
        return sys.stdin.isatty() and sys.stdout.isatty()

    def confirm(self, question: str) -> bool:
        return self.is_attended and click.confirm(inert(question))
