"""Runs the modules in `commands`, and the features' editor commands."""

from collections.abc import Awaitable, Callable
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any, get_type_hints

import msgspec
from pygls.exceptions import JsonRpcInvalidParams

from tiebreak.engine.registry import features, module_names_in
from tiebreak.lsp import commands
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.outcomes import failures_shown
from tiebreak.lsp.parts import modules_of
from tiebreak.lsp.server import Server

_Run = Callable[..., Awaitable[None]]


def register(server: Server) -> None:
    for command in modules_of(commands):
        server.command(command.NAME)(_handler(server, command, partial(command.run, server)))
    for command in _of_features():
        server.command(command.NAME)(_handler(server, command, partial(_hosted, server, command)))


def all_commands() -> list[ModuleType]:
    return [*modules_of(commands), *_of_features()]


def argument_types(command: ModuleType) -> list[Any]:
    """Of those that follow the document's URI."""
    first, *others, _ = get_type_hints(command.run).values()
    return others[1:] if first is Server else others  # an `Editor` knows the URI


def _of_features() -> list[ModuleType]:
    names = (name for each in features() for name in module_names_in(each.editor_commands))
    return [*map(import_module, names)]


async def _hosted(server: Server, command: ModuleType, uri: str, *arguments: object) -> None:
    await command.run(EditorHost(server, uri), *arguments)


def _handler(server: Server, command: ModuleType, run: _Run) -> _Run:
    shape = tuple.__class_getitem__((str, *argument_types(command)))

    async def handle(*arguments: Any) -> None:
        try:
            checked = msgspec.convert(arguments, shape)
        except msgspec.ValidationError as error:
            raise JsonRpcInvalidParams(f"Wrong arguments: {error}") from None
        with failures_shown(server):
            await run(*checked)

    return handle
