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
from tiebreak.cli.readers import answer_in
from tiebreak.cli.targets import open_workspace
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.outcome import Outcome
from tiebreak.session.host import Host
from tiebreak.session.terminal import Misuse, Terminal
from tiebreak.workspace.workspace import Workspace

T = TypeVar("T")


def command_of(name: str, module: ModuleType) -> click.Command:
    def callback(**given: object) -> None:
        try:
            with reporting_failure():
                module.run(_Terminal(), **given)
        except Misuse as error:
            raise BadUsage(inert(str(error))) from error

    for declared in reversed(module.PARAMETERS):
        decorator_for(declared)(callback)
    return click.command(name, help=module.run.__doc__)(callback)


class _Terminal(Terminal):
    def open(self, path: Path) -> Workspace:
        return open_workspace(path)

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
        return answer_in(file, print_prompt)

    def print(self, text: str, *, is_aside: bool = False) -> None:
        say(inert(text), err=is_aside)

    def tell(self, line: str) -> None:
        tell(line)

    def confirm(self, question: str) -> bool:
        return sys.stdin.isatty() and sys.stdout.isatty() and click.confirm(inert(question))
