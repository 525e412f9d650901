"""Starts a review at each save, for a user who has switched that on."""

from functools import partial

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.engine.registry import read_document
from tiebreak.features.review.flows.flow import review
from tiebreak.features.review.flows.reading import Reading, Result
from tiebreak.features.review.flows.selection import (
    is_reviewed_on_save,
    layouts_touched,
    readings_of,
)
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.outcomes import failures_shown
from tiebreak.lsp.server import Server
from tiebreak.models.model import reviews_on_save
from tiebreak.outcome import ActionError
from tiebreak.session.calls import NoConsent
from tiebreak.session.host import Cancelled
from tiebreak.workspace.workspace import Workspace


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
        host = EditorHost(self._server, uri)
        with failures_shown(self._server):
            try:
                while file.saved != file.reviewed and is_reviewed_on_save(host.workspace(), path):
                    text, changes = (
                        file.saved,
                        partial(_changes, read_document(path, file.reviewed)),
                    )
                    await review(host, changes, self._report, waits=True)
                    file.reviewed = text
            except NoConsent:
                self._declined_under = self._server.options
            except Cancelled:
                pass  # the next save takes these changes along
            except ActionError as error:
                # The same fault at every save would be worse than none.
                if str(error) != self._last_failure:
                    self._last_failure = str(error)
                    raise
            finally:
                file.is_busy = False

    def _report(self, result: Result) -> None:
        self._last_failure = ""
        if result.caveats:
            self._server.log("\n".join(result.caveats))


def _changes(earlier: Document, workspace: Workspace) -> list[Reading]:
    return readings_of(workspace, layouts_touched(workspace, earlier.path), {earlier.path: earlier})
