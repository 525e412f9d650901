"""Turns the parameters that a command declares as plain data into click's."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from tiebreak.session.terminal import Argument, Choice, Option, Takes

F = TypeVar("F", bound=Callable[..., Any])

_TYPES: dict[Takes, Any] = {
    Takes.NUMBER: click.IntRange(min=1),
    Takes.FILE: click.Path(exists=True, dir_okay=False, readable=False, path_type=Path),
    Takes.READABLE_FILE: click.Path(exists=True, dir_okay=False, path_type=Path),
    Takes.FOLDER: click.Path(exists=True, file_okay=False, path_type=Path),
    Takes.PATH: click.Path(exists=True, readable=False, path_type=Path),
    Takes.ANY_FILE: click.Path(dir_okay=False, path_type=Path),
    Takes.INPUT: click.File("rb"),
    Takes.OUTPUT: click.Path(dir_okay=False, allow_dash=True, readable=False),
}


def decorator_for(declared: Argument | Option) -> Callable[[F], F]:
    takes = declared.takes
    settings: dict[str, Any] = {"metavar": declared.placeholder, "required": declared.is_required}
    if isinstance(takes, Choice):
        settings["type"] = click.Choice(takes.values, case_sensitive=not takes.in_any_case)
    elif takes is Takes.NOTHING:
        settings["is_flag"] = True
    else:
        settings["type"] = _TYPES.get(takes)
    if isinstance(declared, Argument):
        return click.argument(declared.name, **settings)
    if declared.default is not None or "/" in declared.flags:
        settings["default"] = declared.default
    spellings = *declared.flags.split(), declared.name
    return click.option(*spellings, help=declared.help, multiple=declared.is_repeatable, **settings)
