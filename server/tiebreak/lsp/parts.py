"""Finds a package's modules, and keeps one's failure from the others."""

import importlib
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import TypeVar

from tiebreak.engine.registry import module_names_in
from tiebreak.session.containment import contained

T = TypeVar("T")


def modules_of(package: ModuleType) -> list[ModuleType]:
    return [*map(importlib.import_module, module_names_in(package.__name__))]


def joined(providers: Iterable[ModuleType], ask: Callable[[ModuleType], Iterable[T]]) -> list[T]:
    """What each of them gives, in order."""
    found: list[T] = []
    for provider in providers:
        with contained(provider.__name__):
            found += ask(provider)
    return found
