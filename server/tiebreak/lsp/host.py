"""The editor as the host of a flow."""

import uuid
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Collection,
    Iterator,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.lsp.models import model_in_editor, title_of
from tiebreak.lsp.outcomes import carry_out, current_project
from tiebreak.lsp.server import Server
from tiebreak.models.gate import Gate
from tiebreak.models.model import Model
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.editor import Editor
from tiebreak.session.host import Cancelled, CannotAsk, Dispatch
from tiebreak.session.project import NOWHERE
from tiebreak.text.inline import for_message
from tiebreak.text.phrases import listed_files
from tiebreak.workspace.workspace import Workspace

T = TypeVar("T")

_MAX_WARNINGS = 2  # a notification has room for no more


class EditorHost(Editor):
    def __init__(self, server: Server, uri: str, *, is_unasked: bool = False) -> None:
        super().__init__(server.session)
        self._is_unasked = is_unasked
        self._server = server
        self._uri = uri
        self._has_written = False

    def start(self, name: str, flow: Callable[[], Awaitable[object]]) -> None:
        self._server.in_background(self._run(name, flow))

    async def _run(self, name: str, flow: Callable[[], Awaitable[object]]) -> None:
        with self.failures_shown():
            try:
                await flow()
            except Cancelled:
                rest = "what was finished is kept" if self._has_written else "nothing was changed"
                self._server.tell(f"The {name} was cancelled, and {rest}.")

    @property
    def path(self) -> str:
        return self._server.projects.locate(self._uri)[1]

    @property
    def shows_previews(self) -> bool:
        return self._server.shows_previews

    def workspace(self) -> Workspace:
        return current_project(self._server, self._uri).workspace

    def _model_for(self, files: Collection[str]) -> Model:
        model = model_in_editor(self._server, self.workspace(), files, is_unasked=self._is_unasked)
        if model.gate.root == NOWHERE:
            # A buffer with no file may be a draft for any open folder, or an old version of a text.
            for folder in self._server.projects.folders:
                Gate(folder, model.gate.home).admit_to_backend(())
        return model

    async def ask(
        self, question: str, choices: Sequence[str], *, otherwise: str, is_grave: bool = False
    ) -> str | None:
        kind = types.MessageType.Warning if is_grave else types.MessageType.Info
        items = [*map(types.MessageActionItem, choices)]
        params = types.ShowMessageRequestParams(kind, for_message(question), items)
        try:
            answer = await self._server.window_show_message_request_async(params)
        except JsonRpcException as error:
            raise CannotAsk(otherwise) from error
        return answer.title if answer else None

    @asynccontextmanager
    async def progress(
        self, dispatch: Dispatch, cancel: Callable[[], None]
    ) -> AsyncIterator[Callable[[], None]]:
        server, token, names = self._server, str(uuid.uuid4()), listed_files(dispatch.files)
        title = f"Asking {title_of(dispatch.model)} {dispatch.purpose}"
        server.log(for_message(f"{title}. The text is from {names}."))
        if not await self._creates_progress(token):
            server.tell(f"{title} ({names})…")
            yield lambda: None
            return
        progress = server.work_done_progress
        progress.tokens[token].add_done_callback(lambda _: cancel())
        begin = types.WorkDoneProgressBegin(
            title=for_message(title), message=for_message(names), cancellable=True
        )
        progress.begin(token, begin)
        ended = count(1)

        def advance() -> None:
            said = f"{next(ended)} of up to {dispatch.calls} calls done"
            progress.report(token, types.WorkDoneProgressReport(cancellable=True, message=said))

        try:
            yield advance
        finally:
            if not server.is_stopping:
                progress.end(token, types.WorkDoneProgressEnd())

    async def _creates_progress(self, token: str) -> bool:
        if not self._server.client_can("window.work_done_progress"):
            return False
        try:
            await self._server.work_done_progress.create_async(token)
        except JsonRpcException:
            return False
        return True

    async def apply(self, action: Callable[[Workspace], Outcome]) -> None:
        await carry_out(self._server, self._uri, action)
        self._has_written = True

    async def record(self, action: Callable[[Workspace], Outcome]) -> None:
        project = current_project(self._server, self._uri)
        if project.root == NOWHERE:
            raise ActionError("Save this document first: a record is kept in the plan's project.")
        if project.settings_problem:
            raise ActionError(f"The settings say where records go. Fix {project.settings_problem}")
        await self.apply(action)

    async def go_to(self, place: Mapping[str, Any]) -> None:
        if not self._server.shows_documents:
            raise ActionError(
                "This editor cannot be asked to open a file. The hover quotes each side."
            )
        ends = (types.Position(**place["range"][end]) for end in ("start", "end"))
        await self._server.show(place["uri"], types.Range(*ends))

    def tell(self, message: str) -> None:
        self._server.tell(message)

    def log(self, text: str) -> None:
        self._server.log(text)

    @contextmanager
    def failures_shown(self) -> Iterator[None]:
        try:
            yield
        except ActionError as error:
            if error.details:
                self.log(error.details)
            self._server.tell(str(error), types.MessageType.Error)
        except Exception as error:
            self._server.tell_of_crash("A command", error)

    def refuse_if_read_only(self, path: str) -> None:
        """An editor changes its own copy of the text, whatever the disk allows."""

    def store(self, write: Callable[[Workspace], T]) -> T:
        written = super().store(write)
        self._has_written = True
        self.workspace()  # publishes what follows from it
        return written

    def warn(self, *sentences: str) -> None:
        if sentences:
            self._server.log("\n".join(sentences))
            more = ["Tiebreak's log has the rest."] if sentences[_MAX_WARNINGS:] else []
            shown = " ".join([*sentences[:_MAX_WARNINGS], *more])
            self._server.tell(shown, types.MessageType.Warning)

    def remark(self, *sentences: str) -> None:
        """The progress that is showing says enough."""
