"""The records folder, and the workflow's files beside it."""

import os
import posixpath
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.features.decisions.parser.ledger import Ledger
from tiebreak.features.decisions.parser.record import Record, number_of, read_record
from tiebreak.features.decisions.parser.workflow import (
    LOG,
    STATE,
    Workflow,
    last_events,
    mended,
    read_workflow,
)
from tiebreak.features.decisions.states.belonging import records_in
from tiebreak.features.decisions.states.choices import with_choice
from tiebreak.features.mediation.parser import MEDIATION
from tiebreak.findings import Finding
from tiebreak.workspace.listing import is_markdown
from tiebreak.workspace.reading import read_text

if TYPE_CHECKING:
    from tiebreak.workspace.workspace import Workspace

RECORDS = "records"  # the dialect of the layout that holds them, which is no dossier


def record_names(workspace: "Workspace") -> list[str]:
    """Asks the disk each time, since another process may have written a record."""
    try:
        names = os.listdir(workspace.root / workspace.settings.records)  # noqa: PTH208
    except (OSError, ValueError):
        return []
    return sorted(name for name in names if number_of(name) is not None)


def record_numbers(workspace: "Workspace") -> frozenset[int]:
    return frozenset(number_of(name) or 0 for name in record_names(workspace) if is_markdown(name))


def record_path(workspace: "Workspace", name: str) -> str:
    return posixpath.normpath(posixpath.join(workspace.settings.records, name))


def record_in(workspace: "Workspace", document: Document) -> Record:
    return with_choice(read_record(document), workspace.vocabulary)


def records_of(workspace: "Workspace") -> list[Record]:
    documents = map(workspace.document, _paths(workspace))
    records = (record_in(workspace, document) for document in documents if document)
    return sorted(records, key=lambda record: record.number)


def record_at(workspace: "Workspace", path: str) -> Record | None:
    name = posixpath.basename(path)
    is_record = number_of(name) is not None and path == record_path(workspace, name)
    document = workspace.document(path) if is_record else None
    return record_in(workspace, document) if document else None


def records_for(workspace: "Workspace", dossier: Dossier) -> list[Record]:
    @cache
    def is_only_dossier() -> bool:
        others = (layout for layout in workspace.layouts_under() if layout.name != dossier.name)
        return not any(layout.home or not dossier.home for layout in others)

    def names_of(record: Record) -> Collection[str]:
        """A record follows its files when a folder's dossiers are joined, parted or renamed."""
        name = record.key.dossier
        if name != dossier.name and dossier.by_path.keys().isdisjoint(record.files):
            return [name]
        paths = (path for path in record.files if not {"", ".."} & {*path.split("/")})
        layouts = (x for path in paths for x in workspace.layouts_of(path) if path in x.own)
        today = {x.name: x.earlier_names for x in layouts if x.dialect != MEDIATION}
        return [name] if name in today else [x for x in today if name in today[x]] or [name]

    return records_in(dossier, records_of(workspace), is_only_dossier, names_of)


def records_layouts(workspace: "Workspace") -> list[Layout]:
    """What to analyse for the findings on the records themselves: one layout, or none."""
    paths = _paths(workspace)
    if not paths and not os.path.lexists(workspace.root / STATE):
        return []
    return [Layout(record_path(workspace, ""), RECORDS, paths)]


def ledger_of(workspace: "Workspace") -> Ledger:
    """The state and log are read as they are on disk at this moment."""
    workflow, damage = workflow_of(workspace.root)
    log = log_lines(workspace.root) if workflow else []
    whole = [*map(mended, log)]
    torn = tuple(index + 1 for index, line in enumerate(log) if whole[index] != line)
    records, numbers = (*records_of(workspace),), record_numbers(workspace)
    return Ledger(records, numbers, workflow, damage, last_events(whole), torn)


def _paths(workspace: "Workspace") -> tuple[str, ...]:
    return tuple(record_path(workspace, n) for n in record_names(workspace) if is_markdown(n))


def workflow_of(root: Path) -> tuple[Workflow | None, str]:
    """The workflow, or what is wrong with its state file. Neither where there is no such file."""
    if not os.path.lexists(root / STATE):
        return None, ""
    text = read_text(root / STATE, STATE)
    if isinstance(text, Finding):
        return None, f"{STATE}: {text.message}."
    try:
        return read_workflow(text), ""
    except ValueError as error:
        return None, f"{STATE} is damaged, and was left as it is: {error}."


def log_lines(root: Path) -> list[str]:
    """With their ends. Encoded with `surrogateescape`, they give the file's bytes again."""
    try:
        lines = (root / LOG).read_bytes().splitlines(True) if (root / LOG).is_file() else []
    except OSError:
        return []
    return [line.decode(errors="surrogateescape") for line in lines]
