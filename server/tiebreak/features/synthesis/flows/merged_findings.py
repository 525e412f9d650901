"""Merges reviewers' findings. Each ends in exactly one merged finding, whatever their order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from msgspec import Struct

from tiebreak.documents.quotes import essence
from tiebreak.features.synthesis.parser.grades import SEVERITIES, highest
from tiebreak.features.synthesis.parser.report import Issue
from tiebreak.features.synthesis.rules.likeness import (
    likeness,
    may_be_one_place,
    place_key,
    telling_words,
)

UNRATED = "P2"  # what a finding with no severity counts as
MAX_LINKS = 20
MAX_COMPARED = 100  # other findings, with any one

_Pair = tuple[Issue, Issue]


class Merged(Struct, frozen=True):
    id: str
    members: tuple[Issue, ...]  # one for each reviewer, the most severe first
    co_located_with: tuple[str, ...]
    cross_references: tuple[str, ...]

    @property
    def severity(self) -> str:
        return _severity(self.members)

    @property
    def title(self) -> str:
        return self.members[0].title

    @property
    def place(self) -> str:
        return _place(self.members)

    @property
    def severity_conflict(self) -> dict[str, str]:
        rated = {member.agent: member.severity for member in self.members if member.severity}
        return rated if len(set(rated.values())) > 1 else {}


def merge(
    issues: Iterable[Issue], groups: Iterable[Collection[Issue]] | None = None
) -> list[Merged]:
    """`groups` says which name one issue. Without it, their titles do. Places are judged here."""
    ordered = sorted(issues)
    pairs = _alike(ordered) if groups is None else _grouped(ordered, groups)
    cluster_of: dict[Issue, tuple[Issue, ...]] = {issue: (issue,) for issue in ordered}
    for one, other in pairs:
        mine, theirs = cluster_of[one], cluster_of[other]
        if all(_may_merge(a, b) for a in mine for b in theirs):
            joined = tuple(sorted((*mine, *theirs), key=_weight))
            cluster_of.update(dict.fromkeys(joined, joined))
    clusters = sorted(
        set(cluster_of.values()), key=lambda c: (SEVERITIES.index(_severity(c)), -len(c), c)
    )
    ids, numbers = {}, Counter[str]()
    for cluster in clusters:
        numbers[_severity(cluster)] += 1
        ids[cluster] = f"{_severity(cluster)}-{numbers[_severity(cluster)]}"
    elsewhere, by_place = defaultdict(set), defaultdict(list)
    for one, other in pairs:
        if not may_be_one_place(one.place, other.place):
            elsewhere[cluster_of[one]].add(cluster_of[other])
            elsewhere[cluster_of[other]].add(cluster_of[one])
    for cluster in clusters:
        by_place[place_key(_place(cluster))].append(cluster)
    by_place[()] = []

    def named(others: Collection[tuple[Issue, ...]], own: tuple[Issue, ...]) -> tuple[str, ...]:
        names = (ids[other] for other in others if other is not own)
        return tuple(sorted(names, key=_id_order)[:MAX_LINKS])

    return [
        Merged(ids[c], c, named(by_place[place_key(_place(c))], c), named(elsewhere[c], c))
        for c in clusters
    ]


def _alike(issues: Sequence[Issue]) -> list[_Pair]:
    """The most alike first, so that each finding joins its closest match."""
    earlier: dict[str, list[int]] = defaultdict(list)
    scored = []
    for index, issue in enumerate(issues):
        # The whole title counts twice, so that titles with no words to go by still meet.
        whole = f" {essence(issue.title)}"
        keys = (*sorted(telling_words(issue.title)), whole)
        shared = Counter(other for key in (*keys, whole) for other in earlier[key][-MAX_COMPARED:])
        scored += [
            (-score, other, index)
            for other, count in shared.most_common(MAX_COMPARED)
            if count > 1 and (score := likeness(issues[other], issue))
        ]
        for key in keys:
            earlier[key].append(index)
    return [(issues[one], issues[other]) for _, one, other in sorted(scored)]


def _grouped(issues: Sequence[Issue], groups: Iterable[Collection[Issue]]) -> list[_Pair]:
    """The very same words need nobody's opinion."""
    by_title = defaultdict(list)
    for issue in issues:
        by_title[essence(issue.title)].append(issue)
    given = sorted(sorted(group) for group in groups)
    return [pair for group in (*by_title.values(), *given) for pair in combinations(group, 2)]


def _may_merge(one: Issue, other: Issue) -> bool:
    """What one reviewer kept apart stays apart."""
    return one.agent != other.agent and may_be_one_place(one.place, other.place)


def _weight(issue: Issue) -> tuple[int, Issue]:
    return SEVERITIES.index(issue.severity or UNRATED), issue


def _severity(members: Sequence[Issue]) -> str:
    return highest(member.severity or UNRATED for member in members)


def _place(members: Sequence[Issue]) -> str:
    return next((member.place for member in members if member.place), "")


def _id_order(name: str) -> tuple[int, int]:
    severity, _, number = name.partition("-")
    return SEVERITIES.index(severity), int(number)
