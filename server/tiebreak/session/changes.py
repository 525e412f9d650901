"""Wakes background work when something has changed, so that none has to keep looking."""

import asyncio
from collections.abc import AsyncIterator

_SETTLE_SECONDS = 0.25  # a burst of changes is followed once


class Changes:
    def __init__(self) -> None:
        self._followers: list[asyncio.Event] = []

    def announce(self) -> None:
        for follower in self._followers:
            follower.set()

    async def follow(self) -> AsyncIterator[None]:
        """Yields at the start, and after any change, even one that came while it was busy."""
        is_due = asyncio.Event()
        self._followers.append(is_due)
        while True:
            await asyncio.sleep(_SETTLE_SECONDS)
            is_due.clear()
            yield
            await is_due.wait()
