"""The core's edits as one undoable change, tied to the versions that they were made for."""

from collections.abc import Iterable
from itertools import groupby

from lsprotocol import types

from tiebreak.findings import Edit
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.session.project import Project


def workspace_edit(server: Server, project: Project, edits: Iterable[Edit]) -> types.WorkspaceEdit:
    changes, plain = [], {}
    in_order = sorted(edits, key=lambda edit: edit.at)
    for path, own in groupby(in_order, key=lambda edit: edit.at.path):
        ruler = project.ruler(path)
        newline = ruler.source.newline if ruler.source else "\n"
        document = types.OptionalVersionedTextDocumentIdentifier(
            uri=project.uri_of(path), version=project.version_of(path)
        )
        texts = [types.TextEdit(range_of(ruler, e.at), e.text.replace("\n", newline)) for e in own]
        changes.append(types.TextDocumentEdit(document, texts))
        plain[document.uri] = texts
    # By the protocol, either ability means that a client reads this form. Neovim names the second.
    abilities = ("document_changes", "resource_operations")
    if any(server.client_can(f"workspace.workspace_edit.{each}") for each in abilities):
        return types.WorkspaceEdit(document_changes=changes)
    return types.WorkspaceEdit(changes=plain)
