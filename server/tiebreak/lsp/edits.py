"""The core's edits as one undoable change, tied to the versions that they were made for."""

from collections.abc import Collection, Iterable
from itertools import groupby

from lsprotocol import types

from tiebreak.findings import Edit
from tiebreak.lsp.places import range_of
from tiebreak.lsp.server import Server
from tiebreak.session.project import Project

_SURE, _DOUBTFUL = "sure", "doubtful"
_ANNOTATIONS = {
    _SURE: types.ChangeAnnotation("Sure", needs_confirmation=False),
    _DOUBTFUL: types.ChangeAnnotation("Tick those that are right", needs_confirmation=True),
}


def workspace_edit(
    server: Server, project: Project, edits: Iterable[Edit], doubtful: Collection[Edit] = ()
) -> types.WorkspaceEdit:
    """With `doubtful` edits, the editor shows a preview in which only the others are ticked."""
    changes, plain = [], dict[str, list[types.TextEdit]]()
    in_order = sorted((*edits, *doubtful), key=lambda edit: edit.at)
    for path, own in groupby(in_order, key=lambda edit: edit.at.path):
        ruler = project.ruler(path)
        newline = ruler.source.newline if ruler.source else "\n"
        document = types.OptionalVersionedTextDocumentIdentifier(
            uri=project.uri_of(path), version=project.version_of(path)
        )
        texts: list[types.TextEdit | types.AnnotatedTextEdit] = []
        for edit in own:
            place, text = range_of(ruler, edit.at), edit.text.replace("\n", newline)
            group = _DOUBTFUL if edit in doubtful else _SURE
            texts.append(
                types.AnnotatedTextEdit(group, place, text)
                if doubtful
                else types.TextEdit(place, text)
            )
        changes.append(types.TextDocumentEdit(document, texts))
        plain[document.uri] = [types.TextEdit(each.range, each.new_text) for each in texts]
    # By the protocol, either ability means that a client reads this form. Neovim names the second.
    abilities = ("document_changes", "resource_operations")
    if doubtful:
        return types.WorkspaceEdit(document_changes=changes, change_annotations=_ANNOTATIONS)
    if any(server.client_can(f"workspace.workspace_edit.{each}") for each in abilities):
        return types.WorkspaceEdit(document_changes=changes)
    return types.WorkspaceEdit(changes=plain)
