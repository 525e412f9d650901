"""The id of a requirement, decision or task: where it is set out, and where it is written."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import ID, Key, key_of, span_in
from tiebreak.features.tasks.parser.requirements import ids_in, names_in
from tiebreak.features.tasks.parser.tasks import graphs_of

_TASKS = ("task", "unit")


class Id(NamedTuple):
    key: Key
    at: Span


@derived
def written_ids(section: Section) -> list[Id]:
    named = [Id(each.first, each.at) for each in names_in(section) if each.first == each.last]
    homes = (Id(*each) for ids in ids_in(section) for each in ids.homes.items())
    tasks = (
        Id(key_of(found["word"], found["number"]), span_in(statement, *found.span()))
        for statement in section.statements
        for found in ID.finditer(statement.text)
    )
    return list(dict.fromkeys((*named, *homes, *(x for x in tasks if x.key.kind in _TASKS))))


def homes_of(key: Key, dossier: Dossier) -> list[Span]:
    """The first in each file that sets it out. Those of the dossier come before standing ones."""
    if key.kind in _TASKS:
        nodes = (graph.by_key.get(key) for graph in graphs_of(dossier))
        return [node.entry.at for node in nodes if node]
    documents = (*dossier.documents, *dossier.standing.documents.values())
    return [home for document in documents if (home := _home_in(document, key))]


def _home_in(document: Document, key: Key) -> Span | None:
    return next((ids.homes[key] for ids in document.collect(ids_in) if key in ids.homes), None)


def home_seen_from(path: str, key: Key, dossier: Dossier) -> Span | None:
    """Where several files have the id, each means its own."""
    homes = homes_of(key, dossier)
    return next((each for each in homes if each.section.path == path), next(iter(homes), None))


def uses_of(key: Key, documents: Iterable[Document]) -> Iterator[Span]:
    return (each.at for d in documents for each in d.collect(written_ids) if each.key == key)
