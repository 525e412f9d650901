"""Runs the modules in `commands`, and the features' editor commands."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from types import ModuleType
from typing import Any, get_type_hints

import msgspec
from pygls.exceptions import JsonRpcInvalidParams

from tiebreak.engine.registry import features, module_names_in
from tiebreak.lsp import commands
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.outcomes import failures_shown
from tiebreak.lsp.server import Server


def register(server: Server) -> None:
    for command in all_commands():
        server.command(command.NAME)(_handler(server, command))


def all_commands() -> list[ModuleType]:
    packages = commands.__name__, *(each.editor_commands for each in features())
    return [import_module(name) for package in packages for name in module_names_in(package)]


def argument_types(command: ModuleType) -> list[Any]:
    """Of those that follow the document's URI, which the `Editor` knows."""
    return [*get_type_hints(command.run).values()][1:-1]


def _handler(server: Server, command: ModuleType) -> Callable[..., Awaitable[None]]:
    shape = tuple.__class_getitem__((str, *argument_types(command)))

    async def handle(*arguments: Any) -> None:
        try:
            uri, *checked = msgspec.convert(arguments, shape)
        except msgspec.ValidationError as error:
            raise JsonRpcInvalidParams(f"Wrong arguments: {error}") from None
        with failures_shown(server):
            await command.run(EditorHost(server, uri), *checked)

    return handle
