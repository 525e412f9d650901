"""Reading a document in order to change it, and the edits that any kind of document takes."""

import os
import posixpath
from collections.abc import Iterable
from operator import ne

from tiebreak.documents.document import Document
from tiebreak.documents.section import Section
from tiebreak.findings import Edit, Location, apply_edits
from tiebreak.outcome import ActionError
from tiebreak.text.changes import unchanged_ends
from tiebreak.workspace import writer
from tiebreak.workspace.workspace import Workspace


def document_at(workspace: Workspace, path: str) -> Document:
    read = workspace.files.document(path)
    if not isinstance(read, Document):
        raise ActionError(f"{path}: {read.message}.")
    return read


def edited(document: Document, edits: Iterable[Edit]) -> Document:
    return Document(document.path, apply_edits(document.source, edits), document)


def difference(before: Document, after: Document) -> tuple[Edit, ...]:
    """The lines that differ, as one edit."""
    old, new = before.source.lines, after.source.lines
    if old == new:
        return ()
    (head, tail), most = unchanged_ends(old, new, ne), min(len(old), len(new)) - 1
    first = min(head, most)  # each side keeps a line in the edit
    kept = min(tail, most - first)
    last = len(old) - kept
    quote = "\n".join(old[first:last])
    at = Location(before.path, first + 1, 1, last, len(old[last - 1]) + 1, quote)
    return (Edit(at, "\n".join(new[first : len(new) - kept])),)


def inserted_before(document: Document, following: Section | None, text: str) -> Edit:
    """With a blank line on either side. Where nothing follows, at the end."""
    lines = document.source.lines
    if following:
        line = document.first_line_of[following]
        gap = "\n" if line > 1 and lines[line - 2].strip() else ""
        return Edit(Location(document.path, line, 1, line, 1), f"{gap}{text}\n")
    before = document.source.text
    gap = "" if not before or before.endswith("\n\n") else "\n" if before[-1] == "\n" else "\n\n"
    line, column = len(lines), len(lines[-1]) + 1
    return Edit(Location(document.path, line, column, line, column), gap + text)


def overwritten(workspace: Workspace, path: str, text: str) -> tuple[Edit, ...]:
    """Writes a whole file. One that is open in an editor is left to the edits that this returns."""
    if path in workspace.files.unsaved:
        return difference(Document(path, workspace.files.unsaved[path]), Document(path, text))
    write = writer.replace if os.path.lexists(workspace.root / path) else writer.create
    write(workspace.root, path, text)
    return ()


def wrote(workspace: Workspace, path: str) -> str:
    """What to tell the user after `overwritten`."""
    name = posixpath.basename(path)
    is_open = path in workspace.files.unsaved
    return f"Replaced the text of {name} in the editor. Save it." if is_open else f"Wrote {name}."
