"""Makes a click command of a feature's terminal command."""

import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import click

from tiebreak.cli.host import TerminalHost, run
from tiebreak.cli.parameters import decorator_for
from tiebreak.cli.targets import by_workspace, open_workspace
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.outcome import Outcome
from tiebreak.session.host import Host
from tiebreak.session.terminal import Misuse, Terminal
from tiebreak.workspace.workspace import Workspace

T = TypeVar("T")


def command_of(name: str, module: ModuleType) -> click.Command:
    def callback(**given: object) -> None:
        try:
            module.run(ClickTerminal(), **given)
        except Misuse as error:
            raise BadUsage(inert(str(error))) from error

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
        return run(flow(TerminalHost(self, workspace, show)))

    def print(self, text: str, *, is_aside: bool = False) -> None:
        say(inert(text), err=is_aside)

    @property
    def is_attended(self) -> bool:
        return sys.stdin.isatty() and sys.stdout.isatty()

    def confirm(self, question: str) -> bool:
        return self.is_attended and click.confirm(inert(question))
