"""Finds a package's modules, and keeps one's failure from the others."""

import importlib
import logging
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")

_log = logging.getLogger(__name__)
_failed: set[tuple[str, type]] = set()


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


@contextmanager
def contained(name: str) -> Iterator[None]:
    """Logs a failure and goes on. It is logged once, since it may recur at every keystroke."""
    try:
        yield
    except Exception as error:
        if (name, type(error)) not in _failed:
            _failed.add((name, type(error)))
            _log.exception("%s failed", name)
