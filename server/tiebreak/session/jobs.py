"""The work that is under way, so that none is paid for twice."""

import asyncio
from collections.abc import Hashable, Iterator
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
        self._endings: dict[Job, asyncio.Event] = {}

    def __contains__(self, job: Job) -> bool:
        return job in self._endings

    @contextmanager
    def running(self, job: Job, title: str) -> Iterator[None]:
        if job in self:
            raise ActionError(f"{title} is already under way.")
        self._endings[job] = asyncio.Event()
        try:
            yield
        finally:
            self._endings.pop(job).set()

    async def end_of(self, job: Job) -> None:
        while job in self:
            await self._endings[job].wait()
