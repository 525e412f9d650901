"""Finds a package's modules, and keeps one's failure from the others."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import TypeVar

from tiebreak.session.containment import contained

T = TypeVar("T")


def modules_of(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(module.name) for module in found]


def joined(providers: Iterable[ModuleType], ask: Callable[[ModuleType], Iterable[T]]) -> list[T]:
    """What each of them gives, in order."""
    found: list[T] = []
    for provider in providers:
        with contained(provider.__name__):
            found += ask(provider)
    return found
