"""Decides which files form which dossier, looking no further than a file's neighbourhood."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.affiliation import PLAN_FOLDERS, RUNE_RESEARCH, Affiliation
from tiebreak.documents.dialects import DIALECTS, FEATURES, PLAN_HOMES, Dialect, dialect_of
from tiebreak.documents.kinds import Kind, date_of, is_project_file, kind_by_name, slug_of, stem_of
from tiebreak.documents.products import by_product
from tiebreak.documents.shapes import Shape, shape_of
from tiebreak.text.patterns import regex

# Folders side by side whose files are paired by slug: a plan, its design, its brainstorm.
_SIBLING_FOLDERS = (*PLAN_FOLDERS, "designs", "brainstorms", "research")
_SHARED_FOLDERS = (*PLAN_FOLDERS, "docs", "openspec", "changes", ".planning", "phases", ".kiro")
# Where a project keeps its loose plans, from its own folder.
_USUAL_POOLS = ("", "docs", "docs/superpowers")
# In the other dialects, a folder is one feature by definition.
_OF_PRODUCTS = ("BMAD", "plan folder")
_FEWEST_NEIGHBOURS = 3  # plans, for a folder to be one of plans
_SYNTHESES = ("synthesis", "summary")
_ARCHIVE = regex(
    r"(?:^|/)(?:[_.]?archived?|done|(?:specs-)?completed?|\.planning/milestones)/", re.IGNORECASE
)


class Layout(Struct, frozen=True):
    name: str
    dialect: str
    own: tuple[str, ...]
    borrowed: tuple[str, ...] = ()
    home: str | None = None
    phase: str | None = None  # selects the part of each borrowed file that applies

    @property
    def paths(self) -> tuple[str, ...]:
        return tuple(sorted((*self.own, *self.borrowed)))

    @property
    def is_archived(self) -> bool:
        return all(map(is_in_an_archive, [self.home] if self.home else self.own))

    @property
    def stays_open(self) -> bool:
        rows = (each for each in DIALECTS if each.name == self.dialect)
        return any(each.ends_when_archived for each in rows) and not self.is_archived

    @property
    def earlier_names(self) -> set[str]:
        """What it may have been called while its files were grouped in another way."""
        return {each or "." for path in self.own for each in upwards(path)} - {self.name}


class Tree(Protocol):
    def within(self, folder: str) -> Sequence[str]:
        """The Markdown files directly in a folder, sorted. The root is the empty string."""

    def under(self, folder: str) -> Sequence[str]:
        """The same, at any depth."""

    def folders_in(self, folder: str) -> Sequence[str]: ...

    def affiliation(self, path: str) -> Affiliation: ...


def is_in_an_archive(path: str) -> bool:
    return bool(_ARCHIVE.search(path))


def neighbourhoods(path: str, tree: Tree) -> list[str]:
    """The places whose layouts may hold `path`: a dialect's folder, or a pool of loose files."""
    found = dialect_of(path)
    if found is None:
        return list(dict.fromkeys([_pool_of(path), *_pools_from(posixpath.dirname(path))]))
    borrowers = [
        match[0]
        for dialect in DIALECTS
        for borrowed in dialect.borrowed
        if path.endswith(borrowed)
        for folder in (*FEATURES, ".planning")
        for other in tree.under(_join(path.removesuffix(borrowed).rstrip("/"), folder))
        if (match := dialect.match(other))
    ]
    return list(dict.fromkeys([found[1][0], *borrowers, *_pools_from(found[1]["top"].rstrip("/"))]))


def layouts_in(neighbourhood: str, tree: Tree) -> list[Layout]:
    for probe in (f"{neighbourhood}/any.md", neighbourhood):
        found = dialect_of(probe)
        if found and found[1][0] == neighbourhood:
            return _folder_layouts(*found, tree)
    return _pool_layouts(neighbourhood, tree)


def home_among(paths: Iterable[str], first: Sequence[str] = ()) -> str | None:
    ranked = sorted(paths, key=lambda path: (path.count("/"), path))
    for pattern in (*first, *PLAN_HOMES):
        for path in ranked:
            if re.fullmatch(pattern, posixpath.basename(path), re.IGNORECASE):
                return path
    return None


def _folder_layouts(dialect: Dialect, found: re.Match[str], tree: Tree) -> list[Layout]:
    name = found[0]
    candidates = [
        *tree.under(name),
        *(p for p in tree.within(posixpath.dirname(name)) if p == name),
    ]
    own = tuple(p for p in candidates if (other := dialect_of(p)) and other[1][0] == name)
    if not own:
        return []
    if dialect.name == "rune":
        pools = _pools_from(found["top"].rstrip("/"))
        claimed = {path for pool in pools for x in _pool_layouts(pool, tree) for path in x.own}
        if claimed.issuperset(own):
            return []
    if _change_above(f"{name}/any.md", tree) is not None:
        return []
    if dialect.name == "plan folder" and len(_dated_plans(own, tree)) > 1:
        members = {path: tree.affiliation(path) for path in own}
        return [_linked(paths, name, members, tree) for paths in _by_slug(members)]
    phase = found.groupdict().get("phase")
    # An archived phase, or a quick task, has no part in today's roadmap.
    lends = dialect.name != "GSD" or (phase and "/phases/" in name)
    borrowed = tuple(
        path
        for path in (found["top"] + borrowed for borrowed in dialect.borrowed)
        if lends and path in tree.within(posixpath.dirname(path))
    )
    rest, *others = by_product(name, own) if dialect.name in _OF_PRODUCTS else [own]
    named = [(name, rest), *((home_among(paths) or paths[0], paths) for paths in others)]
    return [
        Layout(each, dialect.name, (*paths,), borrowed, home_among(paths, dialect.homes), phase)
        for each, paths in named
        if paths
    ]


def _change_above(path: str, tree: Tree) -> str | None:
    """An OpenSpec change keeps its deltas in `specs/`, where they are no features of their own."""
    found = dialect_of(path)
    if found is None or found[0].name != "plan folder":
        return None
    top = found[1]["top"].rstrip("/")
    shape = shape_of(top, tree.within(top), has_prd_folder=False)
    return top if shape and shape.dialect == "OpenSpec" and shape.holds_all_below else None


def _dated_plans(paths: Iterable[str], tree: Tree) -> set[str]:
    """Their slugs. Several make a folder a shelf of plans, and not one feature's folder."""
    dated = (path for path in paths if date_of(path) and tree.affiliation(path).kind is Kind.PLAN)
    return set(map(slug_of, dated)) - {""}


def _pool_layouts(pool: str, tree: Tree) -> list[Layout]:
    files, held, shape = _files_of(pool, tree)
    reports = _reports(pool, files)
    files = {path: each for path, each in files.items() if path not in reports}
    held &= files.keys()
    members = _members(files, held)
    layouts = [
        _linked(paths, pool, members, tree, shape if held.intersection(paths) else None)
        for paths in _groups(pool, members, held)
    ]
    layouts += [Layout(pool or ".", "review reports", reports)] if reports else []
    layouts = _with_lone_research(_named_apart(layouts), pool, tree)
    # A design that a plan has claimed by a link needs no dossier of its own.
    holders = defaultdict(list)
    for layout in layouts:
        for path in layout.own:
            holders[path].append(layout)
    return [x for x in layouts if not any(set(x.own) < set(y.own) for y in holders[x.own[0]])]


def _named_apart(layouts: list[Layout]) -> list[Layout]:
    """Dossiers with no plan are named for their folder, which only one of them can be."""
    last = {layout.name: layout for layout in layouts}
    return [x if last[x.name] is x else replace(x, name=x.own[0]) for x in layouts]


def _files_of(pool: str, tree: Tree) -> tuple[dict[str, Affiliation], set[str], Shape | None]:
    """A pool's files, and those among them that its shape holds together."""

    @cache
    def shape_at(folder: str) -> Shape | None:
        prd = _join(folder, "prd")
        has_prd_folder = any(stem_of(path) == "index" for path in tree.within(prd))
        return shape_of(folder, tree.within(folder), has_prd_folder)

    @cache
    def shapes_above(folder: str) -> list[tuple[str, Shape]]:
        return [(each, shape) for each in upwards(folder) if (shape := shape_at(each))]

    def holder_of(path: str) -> str | None:
        above = shapes_above(posixpath.dirname(path))
        holders = [at for at, shape in above if shape.holds(path.removeprefix(f"{at}/"))]
        # A PRD's folder of parts has a feature's shape, and is not one.
        is_part = len(holders) > 1 and holders[0] == _join(holders[1], "prd")
        return _pool_of(_join(holders[is_part], "any.md")) if holders else None

    folders = [pool, *(_join(pool, sibling) for sibling in _SIBLING_FOLDERS)]
    paths = [path for folder in folders for path in tree.within(folder)]
    shapes = {folder: shape for folder in folders if (shape := shape_at(folder))}
    paths += [
        path
        for folder, shape in shapes.items()
        for inner in tree.folders_in(folder)
        if shape.holds(f"{posixpath.basename(inner)}/")
        for path in tree.under(inner)
    ]
    holders = {path: holder_of(path) for path in paths if not dialect_of(path)}
    holders |= {path: pool for path in paths if shapes and _change_above(path, tree) == pool}
    files = {
        path: tree.affiliation(path)
        for path, holder in holders.items()
        if pool == (_pool_of(path) if holder is None else holder)
    }
    held = {path for path in files if holders[path] is not None and not files[path].is_apart}
    dated = _dated_plans(held, tree)
    held -= {path for path in held if len(dated) > 1 and slug_of(path) in dated}
    return files, held, next(iter(shapes.values()), None)


def _members(files: dict[str, Affiliation], held: set[str]) -> dict[str, Affiliation]:
    """In a folder that mostly holds plans, a file with no telling name or heading is one too."""
    others = {p: each for p, each in files.items() if not (is_project_file(p) or p in held)}
    every = Counter(map(posixpath.dirname, others))
    plans = Counter(posixpath.dirname(p) for p, each in others.items() if each.kind is Kind.PLAN)
    members = {path: each for path, each in files.items() if each.kind or path in held}
    for path, each in others.items():
        folder = posixpath.dirname(path)
        is_among_plans = folder and plans[folder] >= max(_FEWEST_NEIGHBOURS, every[folder] / 2)
        if is_among_plans and not each.kind and not each.is_apart:
            members[path] = replace(each, kind=Kind.PLAN, stands_alone=True)
    return members


def _groups(pool: str, members: dict[str, Affiliation], held: set[str]) -> list[list[str]]:
    """What a shape holds takes along the files that their slugs would pair with it."""
    groups = _by_slug({path: each for path, each in members.items() if each.kind})
    together = held.union(*(paths for paths in groups if held.intersection(paths)))
    apart = [paths for paths in groups if together.isdisjoint(paths)]
    return [*filter(None, by_product(pool, sorted(together))), *apart]


def _reports(folder: str, files: dict[str, Affiliation]) -> tuple[str, ...]:
    """In a folder of reviews, even the reports that keep to no form belong together."""
    here = {
        path: each
        for path, each in files.items()
        if posixpath.dirname(path) == folder and (each.is_review or not is_project_file(path))
    }
    syntheses = [each for path, each in here.items() if stem_of(path) in _SYNTHESES]
    # Dated reviews are of different things, unless they bear one date and have a synthesis.
    dates = {date_of(path) for path, each in here.items() if each.is_review}
    kept = {"", *(dates if len(dates) == 1 and syntheses else ())}
    members = {path: each for path, each in here.items() if date_of(path) in kept}
    reviews = sum(each.is_review for each in members.values())
    has_plan = any(each.kind is Kind.PLAN and not each.stands_alone for each in members.values())
    is_merged = not has_plan and any(reviews or each.merges_reports for each in syntheses)
    return tuple(members) if is_merged or reviews >= max(2, len(members) / 3) else ()


def _by_slug(members: dict[str, Affiliation]) -> list[list[str]]:
    alone = {path for path, each in members.items() if each.stands_alone or is_project_file(path)}
    slugs = {slug_of(p) for p, each in members.items() if each.kind is Kind.PLAN and p not in alone}
    plan_slugs, has_unnamed_plan = slugs - {""}, "" in slugs
    groups: dict[str, list[str]] = defaultdict(list)
    for path, affiliation in members.items():
        slug, date = slug_of(path), date_of(path)
        if path in alone and (slug not in plan_slugs or is_project_file(path)):
            slug = path
        elif date and not slug:
            slug = date
        elif affiliation.kind is Kind.RESEARCH and not date and slug not in plan_slugs:
            slug = ""
        groups[slug].append(path)
    if len(plan_slugs) == 1 and "" in groups:
        (only,) = plan_slugs
        if not (has_unnamed_plan and any(map(date_of, groups[only]))):
            groups[only] += groups.pop("")
    return [sorted(paths) for paths in groups.values() if paths]


def _linked(
    paths: list[str],
    pool: str,
    members: dict[str, Affiliation],
    tree: Tree,
    shape: Shape | None = None,
) -> Layout:
    plans = [path for path in paths if members[path].kind is Kind.PLAN]
    plans = [path for path in plans if not members[path].stands_alone] or plans
    in_plans = [path for path in plans if "/plans/" in f"/{path}"]
    builders = [path for path in in_plans if "design" not in path.rpartition("/")[2]]
    first = (r"prd\.md",) if shape and shape.dialect == "BMAD" else ()
    home = home_among(builders or plans, first) or next(iter(builders or plans), None)
    linked = {
        target
        for path in plans
        for link in members[path].links
        for target in _targets(link, path, pool, tree)
    }
    is_folder = len(paths) > 1 and not any(map(date_of, paths))
    name = home or ((posixpath.dirname(paths[0]) or ".") if is_folder else paths[0])
    dialect = shape.dialect if shape and paths[1:] else members[paths[0]].dialect
    dialect = "rune" if any(RUNE_RESEARCH.search(p) for p in linked) else dialect
    return Layout(name, dialect, tuple(sorted({*paths, *linked})), home=home)


def _targets(link: str, source: str, pool: str, tree: Tree) -> Sequence[str]:
    """A link is taken from its file, else from the project's folder, else from the root."""
    for base in (posixpath.dirname(source), pool, ""):
        target = posixpath.normpath(posixpath.join(base, link.lstrip("/")))
        if target.startswith("..") or target == ".":
            continue
        if target in tree.within(posixpath.dirname(target)):
            return [target]
        # A folder of many plans, such as `docs/` or `openspec/`, is no one plan's source.
        is_shared = posixpath.basename(target) in _SHARED_FOLDERS
        if not is_shared and (inside := tree.under(target)):
            return [path for path in inside if not is_project_file(path)]
    return []


def _with_lone_research(layouts: list[Layout], pool: str, tree: Tree) -> list[Layout]:
    """With one research folder and no link to it, the latest plan is the one that it served."""
    plans = [x for x in layouts if x.home and posixpath.dirname(x.home) == _join(pool, "plans")]
    plans = [x for x in plans if not is_project_file(x.name)]
    research = tree.under(_join(pool, "tmp/plans")) if plans else ()
    folders = {found[0] for path in research if (found := RUNE_RESEARCH.search(path))}
    if len(folders) != 1 or any(x.dialect == "rune" for x in layouts):
        return layouts
    latest = max(plans, key=lambda layout: (date_of(layout.name), layout.name))
    names_another = any(map(RUNE_RESEARCH.search, tree.affiliation(latest.name).links))
    has_own_plan = any(kind_by_name(path) is Kind.PLAN for path in research)
    if names_another or has_own_plan:
        return layouts
    joined = replace(latest, dialect="rune", own=tuple(sorted((*latest.own, *research))))
    return [joined if layout is latest else layout for layout in layouts]


def _pool_of(path: str) -> str:
    folder = posixpath.dirname(path)
    return posixpath.dirname(folder) if posixpath.basename(folder) in _SIBLING_FOLDERS else folder


def _pools_from(folder: str) -> list[str]:
    """The pools whose plans may link to a file in this folder, nearest first."""
    above = upwards(folder)
    return [_join(each, pool) if pool else each for each in above for pool in _USUAL_POOLS]


def upwards(folder: str) -> list[str]:
    parts = folder.split("/") if folder else []
    return ["/".join(parts[:length]) for length in range(len(parts), -1, -1)]


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name
