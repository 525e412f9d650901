"""An editor, as far as the tests need one: it keeps text, applies edits and answers questions."""

import asyncio
import re
import sys
from pathlib import Path

from lsprotocol import types
from pygls.protocol import default_converter
from pygls.uris import to_fs_path
from pytest_lsp import LanguageClient
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

COMMAND = (sys.executable, "-m", "tiebreak", "server", "--stdio")
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def converter():
    """lsprotocol's own reads a code action that has a command as if it were that command."""
    made = default_converter()
    either = types.Command | types.CodeAction
    made.register_structure_hook(either, lambda value, _: made.structure(value, types.CodeAction))
    texts = types.TextEdit | types.AnnotatedTextEdit | types.SnippetTextEdit
    made.register_structure_hook(
        texts,
        lambda value, _: made.structure(
            value, types.AnnotatedTextEdit if "annotationId" in value else types.TextEdit
        ),
    )
    return made


def scrubbed(home):
    return {"HOME": str(home), "PATH": str(home / "bin")}


async def eventually(condition, seconds=15):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


class Editor:
    def __init__(self, folder, home):
        self.folder, self.home = folder, home
        self.texts, self.versions = {}, {}
        self.published, self.questions, self.registrations, self.edits = [], [], [], []
        self.answer = "Send"
        self.before_edit = lambda: None
        self.read_only = self.ticks_all = False
        self.client = LanguageClient(converter_factory=converter)
        own = {
            types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda params: self.published.append(params),
            types.CLIENT_REGISTER_CAPABILITY: lambda p: self.registrations.extend(p.registrations),
            types.WINDOW_SHOW_MESSAGE_REQUEST: lambda params: self._reply(params),
            types.WORKSPACE_APPLY_EDIT: lambda params: self._apply_edit(params),
        }
        register_lsp_features(self.client, DEFAULT_CLIENT_FEATURES | own)

    async def start(
        self,
        encoding="utf-16",
        options=None,
        folders=None,
        capable=True,
        snippets=False,
        previews=False,
    ):
        self.encoding, self.capable = encoding, capable
        await self.client.start_io(*COMMAND, env=scrubbed(self.home), cwd=self.home)
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            workspace=types.WorkspaceClientCapabilities(
                apply_edit=True,
                workspace_edit=types.WorkspaceEditClientCapabilities(
                    document_changes=capable,
                    change_annotation_support=types.ChangeAnnotationsSupportOptions()
                    if previews
                    else None,
                ),
                did_change_watched_files=types.DidChangeWatchedFilesClientCapabilities(capable),
            ),
            text_document=types.TextDocumentClientCapabilities(
                completion=types.CompletionClientCapabilities(
                    completion_item=types.ClientCompletionItemOptions(snippet_support=snippets)
                )
            ),
            window=types.WindowClientCapabilities(
                work_done_progress=capable,
                show_document=types.ShowDocumentClientCapabilities(capable),
            ),
        )
        folders = [self.folder] if folders is None else folders
        result = await self.client.initialize_session(
            types.InitializeParams(
                capabilities,
                initialization_options=options,
                workspace_folders=[types.WorkspaceFolder(f.as_uri(), f.name) for f in folders],
            )
        )
        assert result.capabilities.position_encoding == encoding

    async def stop(self):
        async with asyncio.timeout(15):
            await self.client.shutdown_session()
            await self.client.stop()

    def configure(self, options):
        self.client.workspace_did_change_configuration(types.DidChangeConfigurationParams(options))

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())

    def report_change(self, name):
        event = types.FileEvent(self.uri(name), types.FileChangeType.Changed)
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))

    def text(self, name):
        uri = self.uri(name)
        if uri in self.texts:
            return self.texts[uri]
        return Path(to_fs_path(uri)).read_bytes().decode("utf-8-sig")

    def open(self, name, text=None):
        uri = self.uri(name)
        self.texts[uri], self.versions[uri] = self.text(name) if text is None else text, 1
        item = types.TextDocumentItem(uri, "markdown", 1, self.texts[uri])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, name, text):
        uri = self.uri(name)
        self.texts[uri] = text
        self.versions[uri] += 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version=self.versions[uri], uri=uri),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
        )

    def type(self, name, line, character, text):
        """Sends only the change, so `text()` no longer follows."""
        uri, at = self.uri(name), types.Position(line, character)
        self.versions[uri] += 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version=self.versions[uri], uri=uri),
                [types.TextDocumentContentChangePartial(types.Range(at, at), text)],
            )
        )

    def close(self, name):
        document = types.TextDocumentIdentifier(self.uri(name))
        del self.texts[document.uri], self.versions[document.uri]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    async def settle(self):
        """The server publishes what it owes before it answers a hover."""
        nothing = types.TextDocumentIdentifier("untitled:never-opened")
        await self.client.text_document_hover_async(
            types.HoverParams(nothing, types.Position(0, 0))
        )

    def showing(self, name):
        sent = [each for each in self.published if each.uri == self.uri(name)]
        return list(sent[-1].diagnostics) if sent else []

    async def diagnostics(self, name):
        await self.settle()
        return self.showing(name)

    async def squiggles(self, name):
        return [self.words(name, each.range) for each in await self.diagnostics(name)]

    async def told(self, words):
        messages = self.client.messages
        return await eventually(lambda: next((m for m in messages if words in m.message), None))

    def words(self, name, where):
        text = self.text(name)
        return text[self._offset(text, where.start) : self._offset(text, where.end)]

    def position(self, name, words):
        text = self.text(name)
        lines = re.split(r"\r\n|\r|\n", text[: text.index(words)])
        codec, unit = UNITS[self.encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // unit)

    async def hover(self, name, words):
        document = types.TextDocumentIdentifier(self.uri(name))
        params = types.HoverParams(document, self.position(name, words))
        found = await self.client.text_document_hover_async(params)
        return found and found.contents.value

    async def actions(self, name, words, only=None):
        at = self.position(name, words)
        found = await self.client.text_document_code_action_async(
            types.CodeActionParams(
                types.TextDocumentIdentifier(self.uri(name)),
                types.Range(at, at),
                types.CodeActionContext([], only),
            )
        )
        return list(found)

    async def run(self, name, words, title):
        (action,) = [each for each in await self.actions(name, words) if each.title == title]
        await self.execute(action.command)

    async def execute(self, command):
        await self.client.workspace_execute_command_async(
            types.ExecuteCommandParams(command.command, command.arguments)
        )

    def apply(self, edit):
        assert bool(edit.document_changes) == self.capable
        changes = edit.document_changes or [
            types.TextDocumentEdit(
                types.OptionalVersionedTextDocumentIdentifier(uri, self.versions.get(uri)), edits
            )
            for uri, edits in edit.changes.items()
        ]
        documents = [change.text_document for change in changes]
        if self.read_only or any(d.version != self.versions.get(d.uri) for d in documents):
            return False
        for change in changes:
            uri = change.text_document.uri
            if uri not in self.texts:
                self.open(uri)
            before = text = self.texts[uri]
            for each in reversed(change.edits):
                if getattr(each, "annotation_id", "") == "doubtful" and not self.ticks_all:
                    continue
                start, end = (self._offset(before, at) for at in (each.range.start, each.range.end))
                text = text[:start] + each.new_text + text[end:]
            self.change(uri, text)
        self.edits.append(edit)
        return True

    def _apply_edit(self, params):
        self.before_edit()
        return types.ApplyWorkspaceEditResult(self.apply(params.edit))

    def _reply(self, params):
        self.questions.append(params.message)
        titles = [each.title for each in params.actions]
        wanted = self.answer(titles) if callable(self.answer) else self.answer
        return next((each for each in params.actions if each.title == wanted), None)

    def _offset(self, text, position):
        start = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))][position.line]
        codec, unit = UNITS[self.encoding]
        return start + len(text[start:].encode(codec)[: position.character * unit].decode(codec))
