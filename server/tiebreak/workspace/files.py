"""The current text of each file: the editor's where it is open, else the disk's."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.affiliation import Affiliation, affiliation_of
from tiebreak.documents.document import Document
from tiebreak.documents.kinds import Kind, is_project_file
from tiebreak.documents.shelves import LOOSE
from tiebreak.engine.file_rules.too_large import MAX_BYTES
from tiebreak.engine.registry import feature_kinds, read_document
from tiebreak.findings import Finding
from tiebreak.text.source import Source
from tiebreak.workspace.disk import Disk, is_gone, stamp_of
from tiebreak.workspace.file_text import oversize, read_text, stray
from tiebreak.workspace.globs import matcher
from tiebreak.workspace.listing import Listing
from tiebreak.workspace.settings import Settings


class _File(Struct):
    content: str | Finding
    stamp: tuple[int, ...] | None  # of the file on disk; None for an editor's text
    document: Document | None = None  # may be of earlier content, whose sections can be reused
    affiliation: Affiliation | None = None


class Listed(Listing):
    """What grouping and links may reach: nothing that git ignores, apart from what was named."""

    def __init__(self, files: "Files", settings: Settings) -> None:
        super().__init__(files.root, settings, files.unsaved)
        self.affiliation = files.affiliation


class Files:
    def __init__(self, root: Path, settings: Settings) -> None:
        self.root = root
        self.disk = Disk(root)
        self.unsaved: dict[str, str] = {}
        self.listing = Listed(self, settings)
        self._included = matcher(settings.include)
        self._entries: dict[str, _File] = {}

    def within(self, folder: str) -> Sequence[str]:
        """Whoever asks for a folder names it, so it is listed even if git ignores it."""
        return self.listing.naming(f"{folder}/").within(folder)

    def under(self, folder: str) -> Sequence[str]:
        return self.listing.naming(f"{folder}/").under(folder)

    def folders_in(self, folder: str) -> Sequence[str]:
        return self.listing.naming(f"{folder}/").folders_in(folder)

    def tree(self, named: str) -> Listed:
        return self.listing.naming(named)

    def content(self, path: str) -> str | Finding:
        return self._entry(path).content

    def document(self, path: str) -> Document | Finding:
        entry = self._entry(path)
        if isinstance(entry.content, Finding):
            return entry.content
        if entry.document is None or entry.document.source.raw != entry.content:
            entry.document = read_document(path, entry.content, entry.document)
        return entry.document

    def affiliation(self, path: str) -> Affiliation:
        entry = self._entry(path)
        if entry.affiliation is None:
            text = entry.content if isinstance(entry.content, str) else ""
            found = affiliation_of(path, Source(text).text, feature_kinds())
            # What cannot be read may be a plan, and its owner should hear of it.
            may_be_plan = isinstance(entry.content, Finding) and not is_project_file(path)
            is_guessed = found.kind is None or (found.stands_alone and found.dialect == LOOSE)
            if is_guessed and (may_be_plan or self._included(path)):
                found = replace(found, kind=Kind.PLAN, stands_alone=may_be_plan)
            entry.affiliation = found
        return entry.affiliation

    def has_vanished(self, path: str) -> bool:
        """Since it was listed."""
        return path not in self.unsaved and self.disk.ask(is_gone, path)

    def release(self, path: str) -> None:
        self._entries.pop(path, None)

    def _entry(self, path: str) -> _File:
        known = self._entries.get(path)
        content: str | Finding
        if path in self.unsaved:
            content, stamp = self.unsaved[path], None
            if known and known.content is content:
                return known
            if len(content) > MAX_BYTES:
                content = oversize(path, len(content))
            elif not (known and known.stamp is None and isinstance(known.content, str)):
                # An editor follows links too. The disk is asked on opening, not at each keystroke.
                content = stray(self.root, path) or content
        else:
            stamp = self.disk.ask(stamp_of, path)
            if known and known.stamp == stamp:
                return known
            content = stray(self.root, path) or read_text(self.root / path, path)
        entry = self._entries[path] = _File(content, stamp, known.document if known else None)
        return entry
