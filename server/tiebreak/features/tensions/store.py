"""What a report's pairs refer to: its bibliographies, and their records."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.markers import markers_in
from tiebreak.documents.section import Section
from tiebreak.engine.reader import Reader, SavedFile
from tiebreak.engine.snapshot import Input
from tiebreak.features.tensions.parser.bibliography import Bibliography, Work, read_bibtex, read_csl
from tiebreak.features.tensions.parser.inventories import pairs, reports_in
from tiebreak.features.tensions.parser.pairs import RECORD, Pair, as_term
from tiebreak.text.patterns import regex

MAX_BYTES = 20_000_000

T = TypeVar("T")

_SUFFIXES = (".bib", ".bibtex", ".json")
_NAME = regex(
    r".*\.bib(?:tex)?|.*(?:bib|\bref(?:erence)?s?\b|csl|library|citation|literature|zotero).*\.json",
    re.IGNORECASE,
)
_SHELF = regex(r"bib|ref|cit|lit|source|paper|manuscript|tex|assets", re.IGNORECASE)


def is_bibliography(path: str) -> bool:
    return bool(_NAME.fullmatch(posixpath.basename(path).replace("_", "-")))


def _per_report(read: Callable[[Reader, Document], T]) -> Input[dict[Document, T]]:
    return Input(lambda reader, snapshot: {r: read(reader, r) for r in reports_in(snapshot)})


def borrowed_in(reader: Reader, report: Document) -> dict[Pair, str]:
    """The pairs that link to another pair's record, each with that pair's name."""
    found = {}
    for pair in report.collect(_escalated):
        name = pair.entry.term(RECORD)
        files = reader.names_in(reader.records_folder).files
        file = next((f for f in files if re.match(rf"{re.escape(name)}(?!\d)", as_term(f))), "")
        record = reader.document(posixpath.join(reader.records_folder, file)) if file else None
        marker = next(iter(markers_in(record.source.text, "conflict")), None) if record else None
        about = marker.attributes if marker else {}
        linking = [each for each in report.collect(_escalated) if each.entry.term(RECORD) == name]
        owner = _subject_of(about, report) if "pair" in about else linking[0]
        if owner is not pair:
            found[pair] = owner.entry.name if owner else f"{about['pair']} in {about.get('file')}"
    return found


def _subject_of(about: Mapping[str, str], report: Document) -> Pair | None:
    """The pair that a record's marker names. Its id, its file or its papers may have changed."""

    def likeness(pair: Pair) -> tuple[bool, bool, bool]:
        has_papers = " ".join(pair.entry.couple) == about.get("papers")
        has_id = pair.entry.id == about["pair"]
        is_linked = bool(pair.entry.text(RECORD))
        is_here = about.get("file") == report.path
        return has_papers or (has_id and is_here and is_linked), has_id and has_papers, is_linked

    best = max(report.collect(pairs), key=likeness, default=None)
    return best if best and likeness(best)[0] else None


@derived
def _escalated(section: Section) -> list[Pair]:
    return [
        pair for pair in pairs(section) if RECORD in pair.entry.fields and pair.entry.text(RECORD)
    ]


def shelf_of(reader: Reader, document: Document) -> tuple[Bibliography, ...]:
    """Those that its front matter names, else those in the nearest folder that has any."""
    folder = posixpath.dirname(document.path)
    if named := document.front_matter.get("bibliography"):
        return tuple(_named(reader, folder, name.text) for name in named.scalars())
    steps = document.path.split("/")
    for depth in reversed(range(len(steps))):
        found = (_read(reader, path) for path in sorted(_around(reader, "/".join(steps[:depth]))))
        if shelf := tuple(each for each in found if each.works or each.problem):
            return shelf
    return ()


def work_cited(reader: Reader, document: Document, key: str) -> tuple[Bibliography, Work] | None:
    holding = (each for each in shelf_of(reader, document) if key.casefold() in each.works)
    return next(((each, each.works[key.casefold()].readable()) for each in holding), None)


def _named(reader: Reader, folder: str, name: str) -> Bibliography:
    if not name.lower().endswith(_SUFFIXES):
        return Bibliography(name, problem="is not read, as it is not BibTeX or CSL JSON")
    paths = [posixpath.normpath(posixpath.join(start, name)) for start in (folder, "")]
    return _read(reader, next(filter(reader.exists, paths), paths[0]))


def _around(reader: Reader, folder: str) -> Iterator[str]:
    """In a folder, and in those of its own that are named like a place for references."""
    inner = filter(_SHELF.match, reader.names_in(folder).folders)
    for each in (folder, *(posixpath.join(folder, name) for name in inner)):
        for name in reader.names_in(each).files:
            if name.lower().endswith(_SUFFIXES) and is_bibliography(name):
                yield posixpath.join(each, name)


def _read(reader: Reader, path: str) -> Bibliography:
    return reader.read(path, _bibliography_in, is_slow=True)


def _bibliography_in(file: SavedFile) -> Bibliography:
    path = file.path
    try:
        size = file.size()
        if not file.is_in_project() or not file.is_regular():
            return Bibliography(path, problem="is not read, as it is not a file in this project")
        if size > MAX_BYTES:
            return Bibliography(path, problem=f"is not read, as it is over {MAX_BYTES // 10**6} MB")
        text = re.sub(r"\r\n?", "\n", file.content().decode("utf-8-sig"))
        return (read_csl if path.lower().endswith(".json") else read_bibtex)(path, text)
    except UnicodeDecodeError:
        return Bibliography(path, problem="is not UTF-8. Save it as UTF-8")
    except (OSError, ValueError) as error:
        return Bibliography(path, problem=f"cannot be read: {getattr(error, 'strerror', error)}")


shelves, borrowed_links = _per_report(shelf_of), _per_report(borrowed_in)
