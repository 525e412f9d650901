"""All that grouping needs from a file's text: its kind, and the other files that it names."""

import posixpath
import re
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.dialects import SHELVES, dialect_of
from tiebreak.documents.feature_kinds import FeatureKind, Membership
from tiebreak.documents.kinds import (
    Kind,
    is_review,
    kind_by_name,
    kind_in_plans,
    kind_of,
    stem_of,
    without_date,
)
from tiebreak.documents.shelves import LOOSE, series_of, shelved_as
from tiebreak.text.patterns import regex
from tiebreak.text.traces import has_trace

PLAN_FOLDERS = ("plans", "specs")
RUNE_RESEARCH = regex(r"tmp/plans/[\w.-]*\w")

_SHELF = regex(rf"(?:^|/)(?:plans|specs)/{SHELVES}$", re.IGNORECASE)
_SOURCE_LINE = regex(
    r"^[-*>_ ]*(?:research|origin|brainstorm|(?:design )?spec|design(?: doc\w*)?)[*_ ]*:[*_ ]*"
    r"(?P<value>.*(?:\n[ \t]*- .*)*)",
    re.IGNORECASE | re.MULTILINE,
)
_PATH = regex(r"(?<![\w:/.])[\w.%/-]*(?:\.md\b|/(?:[\w.%-]*\w)?)")
_NUMBER = regex(r"(?:^|-)\d{3,}(?:-|$)")
_HEAD = 3000  # a plan names its sources near its top


class Affiliation(Struct, frozen=True):
    kind: Kind | None
    links: tuple[str, ...] = ()
    is_review: bool = False
    stands_alone: bool = False  # complete in itself, or of unknown kind: it sways no neighbour
    memberships: tuple[tuple[FeatureKind, Membership], ...] = ()
    merges_reports: bool = False
    dialect: str = LOOSE

    @property
    def is_apart(self) -> bool:
        """All of the file is of a feature's own kind, so it is neither a plan nor a report."""
        return any(membership.is_whole for _, membership in self.memberships)

    def membership(self, kind: FeatureKind) -> Membership | None:
        return dict(self.memberships).get(kind)


def affiliation_of(path: str, text: str, kinds: Sequence[FeatureKind]) -> Affiliation:
    """`text` ends its lines in LF."""
    found = ((kind, kind.membership(path, text)) for kind in kinds if kind.membership)
    memberships = tuple((kind, membership) for kind, membership in found if membership)
    bare = Affiliation(None, memberships=memberships)
    if bare.is_apart:
        return bare
    return replace(_as_plan_or_research(path, text, kinds), memberships=memberships)


def _as_plan_or_research(path: str, text: str, kinds: Sequence[FeatureKind]) -> Affiliation:
    if dialect_of(path):
        return Affiliation(kind_by_name(path) or Kind.PLAN)
    kind = kind_in_plans(path) if _in_plan_folder(path) else kind_of(path, text, kinds)
    named = [*_sources_in(text[:_HEAD])]
    named += RUNE_RESEARCH.findall(text) if has_trace(text, RUNE_RESEARCH) else []
    links = tuple(dict.fromkeys(named))
    if kind is None and (dialect := shelved_as(path, text)):
        return Affiliation(Kind.PLAN, links, stands_alone=True, dialect=dialect)
    if kind and _is_an_entry(path) and not is_review(text):
        return Affiliation(Kind.PLAN, links, stands_alone=True, dialect=series_of(path))
    if kind is not Kind.RESEARCH:
        return Affiliation(kind, links)
    merges = any(each.merges_reports and each.merges_reports(text) for each in kinds)
    return Affiliation(kind, links, is_review(text), merges_reports=merges)


def _is_an_entry(path: str) -> bool:
    """A numbered ADR or RFC, even if it ends in recommendations as research does."""
    return bool(series_of(path) and _NUMBER.search(without_date(stem_of(path))))


@lru_cache(maxsize=8)
def _sources_in(head: str) -> tuple[str, ...]:
    return tuple(
        link
        for line in _SOURCE_LINE.finditer(head)
        for link in _links(line["value"], is_key=line[0].startswith("research:"))
    )


def _links(value: str, is_key: bool) -> list[str]:
    """A key's value is a path even if it does not look like one: `research: field notes`."""
    whole = [value.strip(" \t\"'")] if is_key and "\n" not in value else []
    return [*filter(None, whole), *map(unquote, _PATH.findall(value))]


def _in_plan_folder(path: str) -> bool:
    folder = posixpath.dirname(path)
    return posixpath.basename(folder).lower() in PLAN_FOLDERS or bool(_SHELF.search(folder))
