"""The terminal as the host of a flow."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from typing import Any, TypeVar

from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.host import Cancelled, CannotAsk, Dispatch, Host
from tiebreak.session.session import Session
from tiebreak.session.terminal import Terminal
from tiebreak.text.phrases import counted, listed_files
from tiebreak.workspace.root import shown
from tiebreak.workspace.workspace import Workspace
from tiebreak.workspace.writer import writable

T = TypeVar("T")

_FEW_CALLS = 2


class TerminalHost(Host):
    is_interactive = False

    def __init__(
        self, terminal: Terminal, workspace: Workspace, show: Callable[[Outcome], None]
    ) -> None:
        super().__init__(Session())
        self._terminal = terminal
        self._workspace = workspace
        self._show = show

    def workspace(self) -> Workspace:
        return self._workspace

    async def ask(self, /, *_question: object, otherwise: str, **_how: object) -> str | None:
        raise CannotAsk(otherwise)

    @asynccontextmanager
    async def progress(
        self, dispatch: Dispatch, cancel: Callable[[], None]
    ) -> AsyncIterator[Callable[[], None]]:
        names = listed_files([shown(self._workspace.root, path) for path in dispatch.files])
        destination = dispatch.model.backend.destination
        how = f", in {dispatch.calls} calls" if dispatch.calls > 1 else ""
        if dispatch.tokens:
            calls = counted(dispatch.calls, "call")
            how = f": up to {calls}, with about {dispatch.tokens:,} tokens in all"
        self.remark(f"Sending {dispatch.what} of {names} to {destination}{how}…")
        loop, ended = asyncio.get_running_loop(), count(1)

        def advance() -> None:
            if dispatch.calls > _FEW_CALLS:
                self.remark(f"Call {next(ended)} of up to {dispatch.calls} has ended.")

        with _on_interrupt(lambda: loop.call_soon_threadsafe(cancel)):
            yield advance

    async def apply(self, action: Callable[[Workspace], Outcome]) -> None:
        self._show(self._terminal.save(self._workspace, lambda: action(self._workspace)))

    def refuse_if_read_only(self, path: str) -> None:
        writable(self._workspace.root, path)
        writable(self._workspace.root, ".pic")  # where the lock goes

    def warn(self, *sentences: str) -> None:
        for sentence in sentences:
            self._terminal.tell(sentence)

    remark = warn


def run(flow: Coroutine[Any, Any, T]) -> T:
    try:
        # asyncio's own handler would wait for the next `await`, which analysis does not have.
        with _on_interrupt(_raise_interrupt):
            return asyncio.run(flow)
    except (Cancelled, KeyboardInterrupt):
        raise ActionError("The request was cancelled.") from None


def _raise_interrupt() -> None:
    raise KeyboardInterrupt


@contextmanager
def _on_interrupt(react: Callable[[], object]) -> Iterator[None]:
    numbers = [n for n in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(n) != signal.SIG_IGN]
    before = {number: signal.signal(number, lambda *_: react()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
