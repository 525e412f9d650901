"""Keeps what is derived from a section, a document or a dossier for as long as that lives."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar


class Keeper(Protocol):
    @property
    def derived(self) -> dict[object, Any]: ...


K = TypeVar("K", bound=Keeper)
T = TypeVar("T")


def derived(derive: Callable[[K], T]) -> Callable[[K], T]:
    """For a pure function. An edit makes a new section, document and dossier, so none is stale."""

    @wraps(derive)
    def cached(source: K) -> T:
        if derive not in source.derived:
            source.derived[derive] = derive(source)
        return source.derived[derive]  # type: ignore[no-any-return]

    return cached
