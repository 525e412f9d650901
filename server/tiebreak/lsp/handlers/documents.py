"""Keeps the editor's text. Analysis waits until no further message does."""

from lsprotocol import types

from tiebreak.documents.kinds import is_markdown
from tiebreak.lsp.server import Server
from tiebreak.lsp.wire import Change
from tiebreak.session.activity import Kind
from tiebreak.session.buffers import Buffer


def register(server: Server) -> None:
    projects, note = server.projects, server.projects.activity.note

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if document.uri and (document.language_id == "markdown" or is_markdown(document.uri)):
            projects.put(Buffer(document.uri, document.version, document.text))
            note(Kind.OPENED, document.uri, document.text)

    def did_change(change: Change) -> None:
        document = change.text_document
        projects.change(document.uri, document.version, change.content_changes)
        note(Kind.TYPED, document.uri)

    server.protocol.on_change = did_change

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        projects.disk_changed()
        note(Kind.SAVED, params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        projects.close(params.text_document.uri)
        note(Kind.CLOSED, params.text_document.uri)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
        projects.disk_changed()
        for change in params.changes:
            note(Kind.WRITTEN, change.uri)
