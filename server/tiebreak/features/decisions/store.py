"""The records folder, and the workflow's files beside it."""

import posixpath
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Standing
from tiebreak.documents.grouping import Layout
from tiebreak.documents.kinds import is_markdown
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Section
from tiebreak.engine.reader import Reader, SavedFile
from tiebreak.engine.snapshot import Input, Snapshot
from tiebreak.features.decisions.parser.choices import with_choice
from tiebreak.features.decisions.parser.membership import records_in
from tiebreak.features.decisions.parser.record import Record, number_of, read_record
from tiebreak.features.decisions.parser.workflow import (
    LOG,
    STATE,
    Ledger,
    Workflow,
    last_events,
    mended,
    read_workflow,
)
from tiebreak.findings import Finding

RECORDS = "records"  # the dialect of the layout that holds them, which is no dossier


class Folder(Struct, frozen=True, eq=False):
    path: str
    names: tuple[str, ...]  # of all that is named like a record
    numbers: frozenset[int]  # of the Markdown files among those, readable or not
    paths: tuple[str, ...]


@Input
def own_records(reader: Reader, snapshot: Snapshot) -> Sequence[Record]:
    """A dossier's own, or all of them for the layout that holds the records."""
    records = records_of(reader)
    if snapshot.dialect == RECORDS or not records:
        return records
    return records_in(snapshot, records, reader)


@Input
def own_ledger(reader: Reader, snapshot: Snapshot) -> Ledger:
    """Empty, except for the layout that holds the records."""
    return ledger_of(reader) if snapshot.dialect == RECORDS else Ledger()


@Input
def records_folder(reader: Reader, _snapshot: Snapshot) -> Folder:
    return folder_of(reader)


def folder_of(reader: Reader) -> Folder:
    files, folders = reader.names_in(reader.records_folder)
    return _holding(reader.records_folder, (*files, *folders))


@lru_cache(maxsize=8)
def _holding(folder: str, entries: tuple[str, ...]) -> Folder:
    names = sorted(name for name in entries if number_of(name) is not None)
    files = [*filter(is_markdown, names)]
    paths = (posixpath.normpath(posixpath.join(folder, name)) for name in files)
    return Folder(folder, (*names,), frozenset(number_of(name) or 0 for name in files), (*paths,))


def record_path(reader: Reader, name: str) -> str:
    return posixpath.normpath(posixpath.join(reader.records_folder, name))


def record_in(reader: Reader, document: Document) -> Record:
    return with_choice(read_record(document), reader.vocabulary)


def records_of(reader: Reader) -> list[Record]:
    return [*reader.recall(_records_in, folder_of(reader))]


def _records_in(reader: Reader, folder: Folder) -> list[Record]:
    documents = map(reader.document, folder.paths)
    records = (record_in(reader, document) for document in documents if document)
    return sorted(records, key=lambda record: record.number)


def resolutions(reader: Reader) -> Standing:
    """Only what was decided binds. The rest of a record quotes both sides."""
    documents = {each.path: each.document for each in records_of(reader) if each.is_decided}
    parts = {
        path: tuple(each for each in document.sections if _is_the_resolution(each))
        for path, document in documents.items()
    }
    return Standing(documents, parts)


def _is_the_resolution(section: Section) -> bool:
    return any(bare_title(title).startswith("resolution") for title in section.titles)


def record_at(reader: Reader, path: str) -> Record | None:
    name = posixpath.basename(path)
    is_record = number_of(name) is not None and path == record_path(reader, name)
    document = reader.document(path) if is_record else None
    return record_in(reader, document) if document else None


def records_layouts(reader: Reader) -> list[Layout]:
    """What to analyse for the findings on the records themselves: one layout, or none."""
    paths = folder_of(reader).paths
    if not paths and not reader.exists(STATE):
        return []
    return [Layout(record_path(reader, ""), RECORDS, paths)]


def ledger_of(reader: Reader) -> Ledger:
    workflow, damage = workflow_of(reader)
    log = log_lines(reader) if workflow else []
    whole = [*map(mended, log)]
    torn = tuple(index + 1 for index, line in enumerate(log) if whole[index] != line)
    return Ledger((*records_of(reader),), workflow, damage, last_events(whole), torn)


def workflow_of(reader: Reader) -> tuple[Workflow | None, str]:
    """The workflow, or what is wrong with its state file. Neither where there is no such file."""
    return reader.read(STATE, _workflow_in)


def _workflow_in(file: SavedFile) -> tuple[Workflow | None, str]:
    if not file.exists():
        return None, ""
    text = file.text()
    if isinstance(text, Finding):
        return None, f"{STATE}: {text.message}."
    try:
        return read_workflow(text), ""
    except ValueError as error:
        return None, f"{STATE} is damaged, and was left as it is: {error}."


def log_lines(reader: Reader) -> list[str]:
    """With their ends. Encoded with `surrogateescape`, they give the file's bytes again."""
    return reader.read(LOG, _lines_in)


def _lines_in(file: SavedFile) -> list[str]:
    try:
        lines = file.content().splitlines(True) if file.is_regular() else []
    except OSError:
        return []
    return [line.decode(errors="surrogateescape") for line in lines]
