"""Runs the modules in `commands`, and the features' editor commands."""

from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import Any, get_type_hints

import msgspec
from pygls.exceptions import JsonRpcInvalidParams

from tiebreak.engine.registry import features, module_names_in
from tiebreak.lsp import commands
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.server import Server

_Command = Callable[..., Awaitable[None]]


def register(server: Server) -> None:
    for name, command in all_commands().items():
        server.command(name)(_handler(server, command))


def all_commands() -> dict[str, _Command]:
    packages = commands.__name__, *(each.editor_commands for each in features())
    modules = (import_module(name) for each in packages for name in module_names_in(each))
    return {name: command for module in modules for name, command in module.COMMANDS.items()}


def argument_types(command: _Command) -> list[Any]:
    """Of those that follow the document's URI, which the `Editor` knows."""
    return [*get_type_hints(command).values()][1:-1]


def _handler(server: Server, command: _Command) -> _Command:
    shape = tuple.__class_getitem__((str, *argument_types(command)))

    async def handle(*arguments: Any) -> None:
        try:
            uri, *checked = msgspec.convert(arguments, shape)
        except msgspec.ValidationError as error:
            raise JsonRpcInvalidParams(f"Wrong arguments: {error}") from None
        editor = EditorHost(server, uri)
        with editor.failures_shown():
            await command(editor, *checked)

    return handle
