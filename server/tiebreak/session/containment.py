"""Keeps one part's failure from the others."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

_log = logging.getLogger(__name__)
_failed: set[tuple[str, type]] = set()


@contextmanager
def contained(name: str) -> Iterator[None]:
    """Logs a failure and goes on. It is logged once, since it may recur at every keystroke."""
    try:
        yield
    except Exception as error:
        if (name, type(error)) not in _failed:
            _failed.add((name, type(error)))
            _log.exception("%s failed", name)
