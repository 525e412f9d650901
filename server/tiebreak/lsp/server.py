"""What every feature shares. All of it lives on the event loop's thread."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from importlib.metadata import version
from operator import attrgetter
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from tiebreak.lsp.diagnostics import Publisher
from tiebreak.lsp.places import file_of
from tiebreak.lsp.wire import Protocol
from tiebreak.session.containment import contained
from tiebreak.session.options import Options
from tiebreak.session.projects import Projects
from tiebreak.session.session import Session
from tiebreak.text.inline import for_message

_log = logging.getLogger(__name__)


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(
            "tiebreak",
            version("tiebreak"),
            types.TextDocumentSyncKind.Incremental,
            protocol_cls=Protocol,
        )
        self.session = Session()
        self.projects = Projects(
            file_of, lambda problem: self.tell(problem, types.MessageType.Error)
        )
        self.is_stopping = False
        self.shows_documents = False
        self.shows_previews = False  # of an edit, in which each change can be ticked
        self.publisher = Publisher(self.protocol)
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def options(self) -> Options:
        return self.session.options

    def refresh(self) -> None:
        """Analyses what has changed, and publishes. It costs nothing when nothing has."""
        if self.is_stopping:
            return
        with contained("Publishing diagnostics"):
            for project, paths in self.projects.refresh():
                self.publisher.publish(project, paths)

    def client_can(self, capability: str) -> bool:
        """`capability` is a dotted path, any step of which the client may have left out."""
        try:
            return bool(attrgetter(capability)(self.client_capabilities))
        except AttributeError:
            return False

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_show_message(types.ShowMessageParams(kind, for_message(message)))

    def log(self, text: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.window_log_message(types.LogMessageParams(kind, text))

    async def show(self, uri: str, selection: types.Range | None) -> None:
        if self.shows_documents:
            params = types.ShowDocumentParams(uri, take_focus=True, selection=selection)
            with suppress(JsonRpcException):
                await self.window_show_document_async(params)

    def tell_of_crash(self, what: str, error: BaseException) -> None:
        _log.error("%s failed", what, exc_info=error)
        self.tell(f"Tiebreak failed: {error!r}. Its log has the details.", types.MessageType.Error)

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._task_ended)

    def _task_ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.tell_of_crash("A background task", error)

    def stop(self) -> None:
        self.is_stopping = True
        for task in self._tasks:
            task.cancel()

    async def run_during(self, listening: Coroutine[Any, Any, None]) -> None:
        try:
            await listening
        finally:
            # The loop would cancel its own tasks too, and wait for ever on a half-started program.
            self.stop()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def report_server_error(self, error: Exception, _source: object, /) -> None:
        """Logs only. By default this is a pop-up, which would return at every keystroke."""
        _log.error("%s", error, exc_info=error)
