"""Faults in Tiebreak itself: logged once, and told to whoever would report a clean result."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby
from typing import TYPE_CHECKING

from msgspec import Struct

from tiebreak.text.escaping import one_line
from tiebreak.text.phrases import counted

if TYPE_CHECKING:
    from logging import Logger


class Failure(Struct, frozen=True, order=True):
    """A fault in Tiebreak itself, which may have cost findings."""

    rule: str  # empty where the dossier's whole analysis failed
    dossier: str
    error: str

    @property
    def what(self) -> str:
        return f"the rule {self.rule}" if self.rule else "the analysis"


_crashed: set[str] = set()
_failures: ContextVar[list[Failure]] = ContextVar("failures")


@contextmanager
def noting_failures() -> Iterator[list[Failure]]:
    """Whoever reports that nothing was found must first know that everything was looked at."""
    failures: list[Failure] = []
    token = _failures.set(failures)
    try:
        yield failures
    finally:
        _failures.reset(token)


def note_failure(rule: str, dossier: str, error: Exception) -> None:
    failure = Failure(rule, dossier, f"{type(error).__name__}: {error}".removesuffix(": "))
    _failures.get([]).append(failure)
    log_once(failure.what.capitalize(), dossier)


def failures_in_words(failures: Iterable[Failure]) -> list[str]:
    """One line for each rule, however many dossiers it failed on."""
    lines = []
    for _, run in groupby(sorted(set(failures)), lambda failure: failure.rule):
        first, *others = run
        more = f" and {counted(len(others), 'more dossier')}" if others else ""
        line = f"Incomplete: {first.what} failed on {first.dossier}{more} ({first.error})."
        lines.append(one_line(line))
    return lines


def log_once(what: str, dossier: str) -> None:
    if what not in _crashed:
        _crashed.add(what)
        start_logging().exception("%s failed on %s", what, dossier)


def start_logging() -> "Logger":
    import logging  # slow to load, and most runs have nothing to log

    logging.basicConfig(format="tiebreak: %(message)s")
    return logging.getLogger(__name__)
