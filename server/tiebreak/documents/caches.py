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
        known = source.derived
        if derive not in known:
            known[derive] = derive(source)
        return known[derive]  # type: ignore[no-any-return]

    return cached
