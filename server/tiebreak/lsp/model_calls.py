"""The way to a model: trust, consent, and a thread with progress and cancel."""

import asyncio
import threading
import uuid
from collections.abc import AsyncIterator, Callable, Collection, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tiebreak.lsp.consent import has_consent
from tiebreak.lsp.outcomes import current_project
from tiebreak.lsp.project import NOWHERE
from tiebreak.lsp.server import Server
from tiebreak.models.gate import Gate
from tiebreak.models.model import Model, model_for
from tiebreak.outcome import ActionError
from tiebreak.text.inline import for_message
from tiebreak.text.phrases import listed_files

T = TypeVar("T")

_threads = ThreadPoolExecutor(max_workers=8, thread_name_prefix="model")
_under_way: set[Hashable] = set()


async def permitted_model(server: Server, uri: str, files: Collection[str]) -> Model | None:
    """None if the user declines. Raises `ActionError` if there is no model for these files."""
    model = model_at(server, uri, files)
    while await has_consent(server, model.backend, files):
        # The settings may have changed while the question was showing.
        agreed, model = model.backend.destination, model_at(server, uri, files)
        if model.backend.destination == agreed:
            return model
    return None


def model_at(server: Server, uri: str, files: Collection[str] = ()) -> Model:
    """The one that would be asked, once the user has agreed."""
    if not server.options.trusted:
        raise ActionError("No model is asked in an untrusted workspace. Trust it, and ask again.")
    workspace = current_project(server, uri).workspace
    model = model_for(workspace, server.options.settings, files=files)
    if workspace.root == NOWHERE:
        # A buffer with no file may be a draft for any open folder, or an old version of its text.
        for folder in server.projects.folders:
            Gate(folder, model.gate.home).admit_to_backend(())
    return model


@contextmanager
def only_one(key: Hashable, what: str) -> Iterator[None]:
    """So that a second click is not paid for."""
    if key in _under_way:
        raise ActionError(f"{what} is already under way.")
    _under_way.add(key)
    try:
        yield
    finally:
        _under_way.remove(key)


async def in_thread(
    server: Server, title: str, files: Collection[str], call: Callable[[threading.Event], T]
) -> T | None:
    """None if the user cancels. `call` must not touch a workspace, and must stop at the event."""
    cancel, names = threading.Event(), listed_files(files)
    server.log(for_message(f"{title}. The text is from {names}."))
    try:
        async with _progress(server, title, names, cancel):
            result = await asyncio.get_running_loop().run_in_executor(_threads, call, cancel)
        return None if cancel.is_set() else result
    except ActionError:
        if cancel.is_set():
            return None
        raise
    finally:
        cancel.set()  # when the server stops, so does the call


@asynccontextmanager
async def _progress(
    server: Server, title: str, names: str, cancel: threading.Event
) -> AsyncIterator[None]:
    progress, token = server.work_done_progress, str(uuid.uuid4())
    if not await _create(server, token):
        server.tell(f"{title} ({names})…")
        yield
        return
    progress.tokens[token].add_done_callback(lambda _: cancel.set())
    begin = types.WorkDoneProgressBegin(
        title=for_message(title), message=for_message(names), cancellable=True
    )
    progress.begin(token, begin)
    try:
        yield
    finally:
        if not server.is_stopping:
            progress.end(token, types.WorkDoneProgressEnd())


async def _create(server: Server, token: str) -> bool:
    if not server.client_can("window.work_done_progress"):
        return False
    try:
        await server.work_done_progress.create_async(token)
    except JsonRpcException:
        return False
    return True
