"""A model's review in the editor: on request, and on save for a user who has switched that on."""

import posixpath
from collections.abc import Mapping, Sequence

from lsprotocol import types
from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.features.review.flows.reading import Reading, Result, read
from tiebreak.features.review.flows.review import (
    keep,
    layouts_to_review,
    layouts_touched,
    readings_of,
    refuse_if_it_cannot_be_kept,
    summary,
)
from tiebreak.features.tiebreaker.flows.compare import files_in
from tiebreak.lsp.model_calls import in_thread, only_one, permitted_model
from tiebreak.lsp.outcomes import current_project, failures_shown
from tiebreak.lsp.server import Server
from tiebreak.models.gate import Banned, Gate
from tiebreak.models.model import Model, reviews_on_save
from tiebreak.outcome import ActionError

_MAX_SHOWN = 2  # a notification has room for no more


async def review_dossier(server: Server, uri: str) -> None:
    with failures_shown(server):
        if not _is_in_a_dossier(server, uri):
            server.tell("Nothing to review: this file is no plan, spec or research report.")
            return
        files = files_in(_readings(server, uri, None))
        if not files:
            server.tell("Nothing to review: this dossier has no text.")
        elif model := await permitted_model(server, uri, files):
            with only_one(("review", uri), "A review of this file"):
                results = await _review(server, uri, model, None)
            if results is None:
                server.tell("The review was cancelled, and nothing was changed.")
            for result in results or ():
                server.tell(summary(current_project(server, uri).workspace, result))
                tell_caveats(server, result.caveats)


def tell_caveats(server: Server, caveats: Sequence[str]) -> None:
    if caveats:
        _log(server, caveats)
        more = ["Tiebreak's log has the rest."] if caveats[_MAX_SHOWN:] else []
        server.tell(" ".join([*caveats[:_MAX_SHOWN], *more]), types.MessageType.Warning)


class _Watched(Struct):
    reviewed: str  # the text as it was opened, or last reviewed
    saved: str
    is_busy: bool = False


class SaveReviewer:
    """Saves that come during a review are covered by one more, once it ends."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._files: dict[str, _Watched] = {}
        self._declined_under: object = None  # the options, until the user changes them
        self._last_failure = ""

    def opened(self, uri: str, text: str) -> None:
        self._files[uri] = _Watched(text, text)

    def closed(self, uri: str) -> None:
        self._files.pop(uri, None)

    def saved(self, uri: str) -> None:
        options, file = self._server.options, self._files.get(uri)
        if file is None or not options.trusted or options == self._declined_under:
            return
        project, path = self._server.projects.locate(uri)
        file.saved = project.buffers[path].text
        if not reviews_on_save(options.settings):
            file.reviewed = file.saved
        elif not file.is_busy:
            file.is_busy = True
            self._server.in_background(self._catch_up(uri, path, file))

    async def _catch_up(self, uri: str, path: str, file: _Watched) -> None:
        server = self._server
        with failures_shown(server):
            try:
                while file.saved != file.reviewed and _may_be_reviewed(server, uri):
                    text, earlier = file.saved, {path: Document(path, file.reviewed)}
                    files = files_in(_readings(server, uri, earlier))
                    if not files:
                        file.reviewed = text
                        return
                    model = await permitted_model(server, uri, files)
                    if model is None:
                        self._declined_under = server.options
                        return
                    results = await _review(server, uri, model, earlier)
                    if results is None:
                        return
                    file.reviewed, self._last_failure = text, ""
                    _log(server, [each for result in results for each in result.caveats])
            except ActionError as error:
                # The same fault at every save would be worse than none.
                if str(error) != self._last_failure:
                    self._last_failure = str(error)
                    raise
            finally:
                file.is_busy = False


async def _review(
    server: Server, uri: str, model: Model, earlier: Mapping[str, Document] | None
) -> list[Result] | None:
    """None if the user cancels."""
    readings = _readings(server, uri, earlier)
    if not readings:
        return []
    refuse_if_it_cannot_be_kept(current_project(server, uri).workspace)
    title = f"Asking {model.backend.name} to review {readings[0].layout.name}"
    results = await read_all(server, title, readings, model)
    for result in results or ():
        keep(current_project(server, uri).workspace, result)
    current_project(server, uri)  # publishes what was kept
    return results


async def read_all(
    server: Server, title: str, readings: Sequence[Reading], model: Model
) -> list[Result] | None:
    """None if the user cancels."""
    if not readings:
        return []
    return await in_thread(
        server, title, files_in(readings), lambda cancel: [read(r, model, cancel) for r in readings]
    )


def _readings(server: Server, uri: str, earlier: Mapping[str, Document] | None) -> list[Reading]:
    workspace, path = current_project(server, uri).workspace, server.projects.locate(uri)[1]
    layouts = (layouts_to_review if earlier is None else layouts_touched)(workspace, path)
    return readings_of(workspace, layouts, earlier)


def _is_in_a_dossier(server: Server, uri: str) -> bool:
    workspace = current_project(server, uri).workspace
    return bool(layouts_to_review(workspace, server.projects.locate(uri)[1]))


def _may_be_reviewed(server: Server, uri: str) -> bool:
    """To save a file is not to name it, so one that git ignores stays here."""
    workspace, path = current_project(server, uri).workspace, server.projects.locate(uri)[1]
    if path not in workspace.files.listing.within(posixpath.dirname(path)):
        return False
    try:
        Gate(workspace.root).admit([path])
    except Banned:
        return False
    return _is_in_a_dossier(server, uri)


def _log(server: Server, lines: Sequence[str]) -> None:
    if lines:
        server.log("\n".join(lines))
