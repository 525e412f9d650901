"""The work that is under way, so that none is paid for twice."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from tiebreak.outcome import ActionError


class Job(Struct, frozen=True):
    root: Path
    dossier: str  # its name, or the folder of reports that form none
    task: Hashable  # different tasks may run side by side


class Jobs:
    def __init__(self) -> None:
        self._running: set[Job] = set()

    def __contains__(self, job: Job) -> bool:
        return job in self._running

    @contextmanager
    def running(self, job: Job, title: str) -> Iterator[None]:
        if job in self:
            raise ActionError(f"{title} is already under way.")
        with self.all_running([job]):
            yield

    @contextmanager
    def all_running(self, jobs: Iterable[Job]) -> Iterator[list[Job]]:
        """Gives those that were not under way already."""
        taken = [job for job in jobs if job not in self]
        self._running.update(taken)
        try:
            yield taken
        finally:
            self._running.difference_update(taken)
