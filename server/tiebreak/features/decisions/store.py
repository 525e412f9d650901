"""The records folder, and the workflow's files beside it."""

import posixpath
from collections.abc import Collection
from functools import cache, lru_cache

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier, Standing
from tiebreak.documents.grouping import Layout
from tiebreak.documents.kinds import is_markdown
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Section
from tiebreak.engine.reader import Reader, SavedFile
from tiebreak.engine.registry import owner_of
from tiebreak.engine.snapshot import Input, Snapshot
from tiebreak.features.decisions.parser.choices import with_choice
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.parser.membership import records_in
from tiebreak.features.decisions.parser.record import Record, number_of, read_record
from tiebreak.features.decisions.parser.workflow import (
    LOG,
    STATE,
    Workflow,
    last_events,
    mended,
    read_workflow,
)
from tiebreak.findings import Finding

RECORDS = "records"  # the dialect of the layout that holds them, which is no dossier


@Input
def own_records(reader: Reader, snapshot: Snapshot) -> tuple[Record, ...]:
    """A dossier's own, or all of them for the layout that holds the records."""
    return (
        *(records_of(reader) if snapshot.dialect == RECORDS else records_for(reader, snapshot)),
    )


@Input
def own_ledger(reader: Reader, snapshot: Snapshot) -> Ledger | None:
    """Only the layout that holds the records has one."""
    return ledger_of(reader) if snapshot.dialect == RECORDS else None


@Input
def numbering(reader: Reader, _snapshot: Snapshot) -> tuple[frozenset[int], str]:
    """The numbers of the project's records, and their folder."""
    return record_numbers(reader), reader.records_folder


def record_names(reader: Reader) -> tuple[str, ...]:
    return _folder(reader).names


def record_numbers(reader: Reader) -> frozenset[int]:
    return _folder(reader).numbers


class _Folder(Struct, frozen=True, eq=False):
    names: tuple[str, ...]
    numbers: frozenset[int]
    paths: tuple[str, ...]


def _folder(reader: Reader) -> _Folder:
    files, folders = reader.names_in(reader.records_folder)
    return _holding(reader.records_folder, (*files, *folders))


@lru_cache(maxsize=8)
def _holding(folder: str, entries: tuple[str, ...]) -> _Folder:
    names = sorted(name for name in entries if number_of(name) is not None)
    files = [*filter(is_markdown, names)]
    paths = (posixpath.normpath(posixpath.join(folder, name)) for name in files)
    return _Folder((*names,), frozenset(number_of(name) or 0 for name in files), (*paths,))


def record_path(reader: Reader, name: str) -> str:
    return posixpath.normpath(posixpath.join(reader.records_folder, name))


def record_in(reader: Reader, document: Document) -> Record:
    return with_choice(read_record(document), reader.vocabulary)


def records_of(reader: Reader) -> list[Record]:
    return [*reader.recall(_records_in, _folder(reader))]


def _records_in(reader: Reader, folder: _Folder) -> list[Record]:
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


def records_for(reader: Reader, dossier: Dossier) -> list[Record]:
    if not (records := records_of(reader)):
        return []
    own = frozenset(each.path for each in dossier.documents)

    @cache
    def is_only_dossier() -> bool:
        others = (layout for layout in reader.layouts_under() if layout.name != dossier.name)
        return not any(layout.home or not dossier.home for layout in others)

    def names_of(record: Record) -> Collection[str]:
        """A record follows its files when a folder's dossiers are joined, parted or renamed."""
        name = record.key.dossier
        if name != dossier.name and own.isdisjoint(record.files):
            return [name]
        return names_today(name, (*record.files,))

    @cache
    def names_today(name: str, files: tuple[str, ...]) -> Collection[str]:
        paths = (path for path in files if not {"", ".."} & {*path.split("/")})
        layouts = (x for path in paths for x in reader.layouts_of(path) if path in x.own)
        today = {x.name: x.earlier_names for x in layouts if not owner_of(x.dialect)}
        return [name] if name in today else [x for x in today if name in today[x]] or [name]

    return records_in(dossier, records, is_only_dossier, names_of)


def records_layouts(reader: Reader) -> list[Layout]:
    """What to analyse for the findings on the records themselves: one layout, or none."""
    paths = _folder(reader).paths
    if not paths and not reader.exists(STATE):
        return []
    return [Layout(record_path(reader, ""), RECORDS, paths)]


def ledger_of(reader: Reader) -> Ledger:
    workflow, damage = workflow_of(reader)
    log = log_lines(reader) if workflow else []
    whole = [*map(mended, log)]
    torn = tuple(index + 1 for index, line in enumerate(log) if whole[index] != line)
    records, numbers = (*records_of(reader),), record_numbers(reader)
    return Ledger(records, numbers, workflow, damage, last_events(whole), torn)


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
