"""Keeps the editor's text. Analysis waits until no further message does."""

from lsprotocol import types

from tiebreak.documents.kinds import is_markdown
from tiebreak.lsp.review_on_save import SaveReviewer
from tiebreak.lsp.server import Server
from tiebreak.lsp.wire import Change
from tiebreak.session.buffers import Buffer


def register(server: Server) -> None:
    projects, reviewer = server.projects, SaveReviewer(server)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if document.uri and (document.language_id == "markdown" or is_markdown(document.uri)):
            projects.put(Buffer(document.uri, document.version, document.text))
            reviewer.opened(document.uri, document.text)

    def did_change(change: Change) -> None:
        document = change.text_document
        projects.change(document.uri, document.version, change.content_changes)

    server.protocol.on_change = did_change

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        projects.disk_changed()
        reviewer.saved(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        projects.close(params.text_document.uri)
        reviewer.closed(params.text_document.uri)
