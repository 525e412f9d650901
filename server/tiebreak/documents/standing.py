"""Standing documents: those outside a dossier that bind it, and the parts of them that do."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from tiebreak.documents.caches import derived
from tiebreak.documents.dialects import dialect_of
from tiebreak.documents.document import Document
from tiebreak.documents.grouping import Layout, Tree, is_in_an_archive, upwards
from tiebreak.documents.kinds import is_project_file, stem_of
from tiebreak.documents.products import by_product
from tiebreak.documents.roles import HISTORY, Role
from tiebreak.documents.section import Section
from tiebreak.documents.shelves import ADR, record_number, series_of
from tiebreak.documents.statuses import status_of
from tiebreak.documents.task_ids import key_of
from tiebreak.text.patterns import regex

_CONSTITUTIONS = (".specify/memory/constitution.md", "memory/constitution.md")
# From the project's folder. A name that ends in `/` stands for all below it.
_BY_DIALECT: dict[str, tuple[str, ...]] = {
    "Kiro": (".kiro/steering/",),
    "GSD": (".planning/PROJECT.md", ".planning/research/"),
    "OpenSpec": ("openspec/project.md", "openspec/specs/"),
    "conductor": tuple(
        f"conductor/{x}.md" for x in ("product", "product-guidelines", "tech-stack")
    ),
    "agent-os": ("agent-os/product/", ".agent-os/product/"),
}
# A plan that an agent has only proposed is of no dialect yet, so all of them bind it.
UNFILED = "unfiled"
_BY_DIALECT[UNFILED] = (
    *(name for names in _BY_DIALECT.values() for name in names),
    *(f"_bmad-output/planning-artifacts/{name}.md" for name in ("prd", "architecture")),
)
# What belongs to the project as a whole is bound by none of its neighbours.
_IS_THE_PROJECT = regex(
    r"(?i)(?:^|/)(?:\.planning(?:/codebase)?|conductor|\.?agent-os/product"
    r"|openspec/(?!changes/).*)$"
)
_STORY = regex(
    r"(?i)^(?P<top>(?:.*/)?)(?:(?:implementation|sprint)-artifacts|stories)/(?:.*/)?"
    r"(?:story[-_. ]?)?(?P<epic>\d{1,3})[-_.](?P<story>\d{1,3}[a-z]?)(?![^\W_])[^/]*$"
)
_PLANNING = regex(
    r"(?i)(?:^|[-_./ ])(?:prd|architecture|epics?|ux|front-?end-spec|project-context)(?:[-_./ ])"
)
_UNIT = regex(r"(?i)^\W*(?:epic[-_ ]?(\d+)|story (\d+[-.]\d+[a-z]?))(?![^\W_])")
_HOMES_OF_DOCUMENTS = regex(r"(?i)docs?|documentation|dev|design|arch(?:itecture)?|internal")


def standing_paths(layout: Layout, tree: Tree) -> list[str]:
    """By their names alone. `binding_sections` says what counts in each."""
    if layout.is_archived:
        return []
    first = layout.home or layout.own[0]
    tops = upwards(posixpath.dirname(first))
    is_a_part = not _IS_THE_PROJECT.search(layout.name)
    names = (*_CONSTITUTIONS, *(_BY_DIALECT.get(layout.dialect, ()) if is_a_part else ()))
    paths = [
        *(path for top in tops for name in names for path in _at(posixpath.join(top, name), tree)),
        *_planning_of(first, tree),
        *_earlier_contexts(layout, tree),
        *decision_records(layout, tree),
    ]
    # Of two records, the earlier binds the later, so that their conflict is reported once.
    last = first if layout.dialect == ADR else None
    kept = (path for path in paths if not (last and series_of(path) == ADR and path > last))
    indexes = (path for top in tops if last for path in tree.within(top) if _is_an_index(path))
    return sorted(
        {path for path in (*kept, *indexes) if not is_in_an_archive(path)} - {*layout.paths}
    )


def may_be_standing(path: str) -> bool:
    """False for most files, which spares asking every dossier."""
    names = (*_CONSTITUTIONS, *(name for names in _BY_DIALECT.values() for name in names))
    is_named = any(f"/{name}" in f"/{path}" for name in names) or _is_a_context(path)
    return is_named or series_of(path) == ADR or bool(_PLANNING.search(path))


def binding_sections(document: Document, layout: Layout) -> tuple[Section, ...]:
    """None of a record that is not accepted. Of a list of epics, only a story's own."""
    path, sections = document.path, sections_in_force(document)
    if series_of(path) == ADR and not (dialect_of(path) or _is_an_index(path)):
        status = status_of(document)
        return sections if status and status.is_accepted else ()
    if _is_a_context(path):
        return tuple(section for section in sections if _holds_decisions(section))
    inclusion = document.front_matter.get("inclusion")
    if inclusion and inclusion.text == "manual":
        return ()
    if story := story_of(layout.name):
        whole = sections if _is_about(story, [stem_of(path)]) else ()
        return (
            tuple(x for x in whole if _is_about(story, x.titles))
            if _stories_in(document)
            else whole
        )
    return sections


@derived
def sections_in_force(document: Document) -> tuple[Section, ...]:
    if document.role in HISTORY:
        return ()
    past = (Role.REPORT, Role.SUPERSEDED)
    return tuple(s for s in document.sections if s.role not in past and not s.is_stored)


@lru_cache(maxsize=4096)
def story_of(path: str) -> tuple[int, ...] | None:
    """The numbers of the epic and the story that a file is."""
    found = _STORY.match(path)
    return key_of("story", f"{found['epic']}.{found['story']}").number if found else None


def _is_about(story: tuple[int, ...], titles: Iterable[str]) -> bool:
    return all(unit in (None, story, story[:1]) for unit in map(_unit_of, titles))


@lru_cache(maxsize=8192)
def _unit_of(title: str) -> tuple[int, ...] | None:
    found = _UNIT.match(title)
    return key_of("story", found[1] or found[2]).number if found else None


def _at(name: str, tree: Tree) -> Iterable[str]:
    if name.endswith("/"):
        return tree.under(name[:-1])
    return [path for path in tree.within(posixpath.dirname(name)) if path.lower() == name.lower()]


def _planning_of(story: str, tree: Tree) -> list[str]:
    if not (found := _STORY.match(story)):
        return []
    top = found["top"].rstrip("/")
    homes = [top, *([posixpath.dirname(top)] if top.endswith("-artifacts") else [])]
    inner = (each for home in homes for each in tree.folders_in(home))
    names = ("planning-artifacts", "prd", "architecture", "epics")
    paths = [path for home in homes for path in tree.within(home)]
    paths += [p for each in inner if posixpath.basename(each) in names for p in tree.under(each)]
    return [path for path in paths if _PLANNING.search(path.removeprefix(top))]


def of_other_products(story: str, documents: Mapping[str, Document]) -> set[str]:
    """A story belongs to the product whose epics list it, else to the only one there is."""
    found = _STORY.match(story)
    planning = [
        path for path in documents if found and _PLANNING.search(path) and not series_of(path)
    ]
    if not (found and planning):
        return set()
    products = [each for each in by_product(posixpath.commonpath(planning), planning) if each]
    name, number = _words(stem_of(story)), story_of(story)
    titles = [
        [x for path in each for x in _stories_in(documents[path]).get(number, ())]
        for each in products
    ]
    listing = [
        x for x, its in zip(products, titles, strict=True) if any(not name or name & t for t in its)
    ]
    own = listing or ([] if any(titles) else products)
    return set(planning).difference(own[0] if len(own) == 1 else ())


@derived
def _stories_in(document: Document) -> dict[tuple[int, ...] | None, list[set[str]]]:
    found: dict[tuple[int, ...] | None, list[set[str]]] = {}
    for title in (each.heading.title for each in document.sections if each.heading):
        if unit := _unit_of(title):
            found.setdefault(unit, []).append(_words(title))
    return found


def _words(name: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W\d_]{4,}", name.lower())} - {"stor"}


def _is_a_context(path: str) -> bool:
    return ".planning/phases/" in path and stem_of(path).endswith("context")


def _holds_decisions(section: Section) -> bool:
    return any("decision" in title.lower() for title in section.titles)


def _earlier_contexts(layout: Layout, tree: Tree) -> Iterator[str]:
    phases = tree.folders_in(posixpath.dirname(layout.name)) if layout.phase else ()
    for path in (path for folder in phases for path in tree.within(folder) if _is_a_context(path)):
        found = dialect_of(path)
        other = found[1].groupdict().get("phase") if found else None
        if other and key_of("phase", other) < key_of("phase", layout.phase):
            yield path


def decision_records(layout: Layout, tree: Tree) -> list[str]:
    """They are looked for beside the dossier's way to the root, and in its folders of documents."""
    tops = upwards(posixpath.dirname(layout.home or layout.own[0]))
    return sorted({path for top in tops for path in _records_in(top, tree)})


def _records_in(folder: str, tree: Tree) -> Iterator[str]:
    for inner in tree.folders_in(folder):
        name = posixpath.basename(inner)
        if series_of(f"{name}/") == ADR:
            yield from (path for path in tree.under(inner) if _is_a_record(path))
        elif _HOMES_OF_DOCUMENTS.fullmatch(name):
            yield from _records_in(inner, tree)


@lru_cache(maxsize=4096)
def _is_a_record(path: str) -> bool:
    return record_number(path) is not None or not (is_project_file(path) or _is_an_index(path))


@lru_cache(maxsize=4096)
def _is_an_index(path: str) -> bool:
    """It says again what became of each record, so a record must agree with it."""
    is_named_so = stem_of(path) in ("readme", "index") and record_number(path) is None
    return is_named_so and series_of(path) == ADR


def is_a_constitution(path: str) -> bool:
    return path.endswith(_CONSTITUTIONS[1])
