"""What lies outside a dossier and bears on it: standing documents, and other live dossiers."""

from tiebreak.documents.dossier import Standing
from tiebreak.documents.grouping import Layout
from tiebreak.documents.replacements import names_of, replaced_by, still_binding
from tiebreak.documents.section import Section
from tiebreak.documents.shelves import ADR, series_of
from tiebreak.documents.standing import (
    binding_sections,
    may_be_standing,
    of_other_products,
    sections_in_force,
    standing_paths,
)
from tiebreak.engine.reader import Reader
from tiebreak.engine.registry import features, is_finished, owner_of
from tiebreak.engine.snapshot import Snapshot


def standing_of(reader: Reader, layout: Layout) -> Standing:
    """Ask `reader.recall` for it, as it reads every one of them."""
    named = [*_named_for(reader, layout)]
    parts: dict[str, tuple[Section, ...]] = {}
    documents = {}
    for path in reader.recall(paths_binding, layout):
        if document := reader.document(path):
            is_named = path in named
            sections = (
                sections_in_force(document) if is_named else binding_sections(document, layout)
            )
            if sections:
                documents[path], parts[path] = document, sections
    replaced = replaced_by(each for each in documents.values() if series_of(each.path) == ADR)
    others = of_other_products(layout.name, documents).difference(named)
    kept = [x for x in documents if x not in others and replaced.isdisjoint(names_of(x))]
    return Standing({path: documents[path] for path in kept}, {path: parts[path] for path in kept})


def binding_on(reader: Reader, snapshot: Snapshot) -> Standing:
    """All that a reader should hold a dossier to. Finished work is held to nothing."""
    if owner_of(snapshot.dialect) or is_finished(reader, snapshot.layout):
        return Standing()
    documents = dict(snapshot.standing.documents)
    parts = still_binding(snapshot, documents)
    for stored in (each.standing(reader) for each in features() if each.standing):
        documents |= stored.documents
        parts |= stored.parts
    parts = {path: sections for path, sections in parts.items() if sections}
    return Standing({path: documents[path] for path in parts}, parts)


def other_live_layouts(reader: Reader, layout: Layout) -> list[Layout]:
    """Those of which neither binds or replaces the other. It reads them all, so it is slow."""

    def replaces(one: Layout, other: Layout) -> bool:
        replaced = replaced_by(filter(None, map(reader.document, one.own)))
        return not replaced.isdisjoint(names_of(other.home or other.own[0]))

    def binds(one: Layout, other: Layout) -> bool:
        return not {*other.paths, *reader.recall(paths_binding, other)}.isdisjoint(one.own)

    def is_live(one: Layout) -> bool:
        return not (owner_of(one.dialect) or is_finished(reader, one))

    return [
        each
        for each in (reader.layouts_under() if is_live(layout) else ())
        if not (binds(each, layout) or binds(layout, each)) and is_live(each)
        if not (replaces(each, layout) or replaces(layout, each))
    ]


def layouts_bound_by(reader: Reader, path: str) -> list[Layout]:
    if not (may_be_standing(path) or path in reader.named_as_standing()):
        return []
    return reader.recall(_bound_layouts).get(path, [])


def _bound_layouts(reader: Reader) -> dict[str, list[Layout]]:
    bound: dict[str, list[Layout]] = {}
    for layout in reader.layouts_under():
        for path in reader.recall(paths_binding, layout):
            bound.setdefault(path, []).append(layout)
    return bound


def paths_binding(reader: Reader, layout: Layout) -> list[str]:
    if owner_of(layout.dialect):
        return []
    return sorted({*standing_paths(layout, reader.tree("")), *_named_for(reader, layout)})


def _named_for(reader: Reader, layout: Layout) -> list[str]:
    """Among the files that the settings name, too, the earlier binds the later."""
    named = reader.named_as_standing()
    if layout.is_archived:
        return []
    first = next((index for index, path in enumerate(named) if path in layout.own), None)
    return [path for path in named[:first] if path not in layout.borrowed]
