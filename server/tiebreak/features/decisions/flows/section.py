"""Edits to a plan's one tiebreaker section. The author's words are never replaced."""

import os
from collections.abc import Iterable, Mapping

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.markers import Key, Marker
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Section
from tiebreak.engine.identity import match
from tiebreak.engine.registry import read_document
from tiebreak.features.decisions.flows.lookup import Found
from tiebreak.features.decisions.parser.entry import (
    TITLE,
    TiebreakerEntry,
    entries_in,
    fingerprints,
)
from tiebreak.findings import Edit, Location
from tiebreak.outcome import ActionError
from tiebreak.session.document_edits import edited, inserted_before
from tiebreak.text.escaping import escape_markdown
from tiebreak.text.phrases import capitalised
from tiebreak.workspace.workspace import Workspace

_LEVEL = 3


class EntryPlace(Struct, frozen=True):
    """Where a conflict's entry is, or would go."""

    document: Document
    entry: TiebreakerEntry | None
    dossier: str  # to put in the key, where the document does not imply it

    @property
    def path(self) -> str:
        return self.document.path


def place_for(workspace: Workspace, found: Found, into: str | None = None) -> EntryPlace:
    dossier, entry = found.analysis.dossier, found.stored.entry
    layout = found.analysis.layout
    # A file that is shared with other dossiers is no place for this one's verdicts.
    acted_on = found.path if found.path in layout.own else layout.own[0]
    path = into or (entry.section.path if entry else dossier.home or acted_on)
    document = dossier.by_path.get(path) or workspace.document(path)
    if document is None and os.path.lexists(workspace.root / path):
        raise ActionError(f"Cannot read {path}, so nothing was added to it.")
    document = document or read_document(path, "")
    named = "" if path in layout.own else dossier.name
    if entry is None or entry.section.path != path:
        entries = (e for e in document.collect(entries_in) if named and e.key.dossier == named)
        entry = next((e for e in entries if match(e.key, [found.conflict], dossier)), None)
    return EntryPlace(document, entry, named)


def entry_text(key: Key, body: str, attributes: Mapping[str, str]) -> str:
    marker = Marker("conflict", key, {**attributes, "wrote": " ".join(fingerprints(body))})
    return f"{marker.written}\n\n{body.strip()}\n"


def whole_section(entries: Iterable[tuple[str, str]]) -> str:
    """Each entry is a subject and its text."""
    headed = (_headed(subject, text, _LEVEL + 1) for subject, text in entries)
    return "\n".join([f"{'#' * _LEVEL} {TITLE}\n", *headed])


def write_entry(
    place: EntryPlace, subject: str, text: str, more: str = ""
) -> tuple[Edit, Location]:
    """The edit that makes `text` Tiebreak's part of the entry, and where the entry then is.

    `more` is added to the part that is kept.
    """
    document, entry = place.document, place.entry
    if entry is None:
        edit = _new_entry(document, subject, _joined(text, more))
    else:
        section = entry.section
        opening = "\n" if section.text[: entry.body].endswith("\n") else "\n\n"
        closing = "" if section is document.sections[-1] else "\n"
        at = document.locate(section, entry.body, len(section.text))
        edit = Edit(at, opening + _joined(text, more, entry.kept) + closing)
    after = edited(document, [edit])
    for written in after.collect(entries_in):
        if text in written.section.text:
            return edit, after.locate(written.section, 0, 0)
    raise ActionError(f"Cannot add to {place.path}: it ends inside an open code fence or comment.")


def add_to_entry(place: EntryPlace, entry: TiebreakerEntry, paragraph: str) -> Edit:
    end = len(entry.section.text.rstrip())
    return Edit(place.document.locate(entry.section, end, end), f"\n\n{paragraph.strip()}")


def _new_entry(document: Document, subject: str, text: str) -> Edit:
    sections = document.sections
    start = next((i for i, each in enumerate(sections) if each.is_stored), None)
    if start is None:
        following = _titled(document, "implementation") or _titled(document, "constraints")
        return inserted_before(document, following, whole_section([(subject, text)]))
    heading = sections[start].heading
    level = min((heading.level if heading else _LEVEL) + 1, 6)
    following = next((each for each in sections[start:] if not each.is_stored), None)
    return inserted_before(document, following, _headed(subject, text, level))


def _titled(document: Document, word: str) -> Section | None:
    title = document.title and document.title.section
    for section in document.sections:
        is_a_chapter = section.heading and section.heading.level == 2 and section is not title
        if is_a_chapter and bare_title(section.titles[-1]).startswith(word):
            return section
    return None


def _headed(subject: str, text: str, level: int) -> str:
    return f"{'#' * level} {escape_markdown(capitalised(subject))}\n\n{text}"


def _joined(*parts: str) -> str:
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"
