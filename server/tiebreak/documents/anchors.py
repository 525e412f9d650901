"""Links to a heading, which must follow it when its words change."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.findings import Edit, apply_edits
from tiebreak.text.patterns import regex

_LINK = regex(
    r"(?m)(?:\]\(<?|^ {0,3}\[[^\]\n]+\]: *<?|href=\")"
    r"(?P<file>[^\s()<>#:\"]*)#(?P<anchor>[^\s()<>\"]+)"
)
_DROPPED = regex(r"[^\w -]")


Moved = dict[tuple[str, str], str]  # the anchor that each one becomes, by its file


def following_links(dossier: Dossier, edits: Sequence[Edit]) -> Iterator[Edit]:
    """The further edits that keep the dossier's links leading where they did."""
    return relinked(dossier.documents, moved_by(dossier, edits), edits)


def stranded_by(dossier: Dossier, undoing: Edit) -> Moved:
    """From a heading as it was before an edit, which `undoing` would take back."""
    return {(path, old): new for (path, new), old in moved_by(dossier, [undoing]).items()}


def moved_by(dossier: Dossier, edits: Sequence[Edit]) -> Moved:
    moved: Moved = {}
    for path in {each.at.path for each in edits if _is_in_a_heading(dossier, each)}:
        before = dossier.by_path[path]
        text = apply_edits(before.source, (each for each in edits if each.at.path == path))
        pairs = zip(_anchors(before), _anchors(Document(path, text, before)), strict=False)
        moved |= {(path, old): new for old, new in pairs if old != new}
    return moved


def relinked(
    documents: Iterable[Document], moved: Moved, edits: Sequence[Edit] = ()
) -> Iterator[Edit]:
    for document in documents if moved else ():
        for section in document.sections:
            for link in _LINK.finditer(section.text) if "#" in section.text else ():
                folder = "" if link["file"].startswith("/") else posixpath.dirname(document.path)
                file = posixpath.normpath(posixpath.join(folder, unquote(link["file"]).lstrip("/")))
                key = file if link["file"] else document.path, unquote(link["anchor"]).lower()
                if key in moved:
                    at = document.locate(section, *link.span("anchor"))
                    is_edited = any(
                        e.at.path == at.path and at.contains(e.at.line, e.at.column) for e in edits
                    )
                    yield from () if is_edited else [Edit(at, moved[key])]


def _is_in_a_heading(dossier: Dossier, edit: Edit) -> bool:
    document = dossier.by_path[edit.at.path]
    section = document.section_at(edit.at.line)
    return bool(section and section.heading and document.first_line_of[section] == edit.at.line)


def _anchors(document: Document) -> Iterator[str]:
    """As GitHub and VS Code make them."""
    seen = Counter[str]()
    for section in document.sections:
        if section.heading and 1 <= section.heading.level <= 6:
            block = section.parsed.blocks[0]
            pairs = zip(
                section.parsed.visible[block.start : block.end],
                section.text[block.start :],
                strict=False,
            )
            shown = "".join(own for seen_as, own in pairs if seen_as != " " or own == " ")
            anchor = _DROPPED.sub("", shown.strip().lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1
