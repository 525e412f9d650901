"""Merges reviewers' findings. Each ends in exactly one merged finding, whatever their order."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations

from tiebreak.documents.quotes import essence
from tiebreak.features.synthesis.parser.merged import Merged, by_severity
from tiebreak.features.synthesis.parser.report import Issue, may_be_one_place, place_key


def merge(issues: Iterable[Issue], groups: Iterable[Collection[Issue]] = ()) -> list[Merged]:
    """Findings name one issue if they have one title, or if a model put them in one of `groups`."""
    ordered, by_title = sorted(issues), defaultdict(list)
    for issue in ordered:
        by_title[essence(issue.title) or issue.title].append(issue)
    alike = [*by_title.values(), *sorted(map(sorted, groups))]
    cluster_of: dict[Issue, tuple[Issue, ...]] = {issue: (issue,) for issue in ordered}
    apart = []
    for one, other in (pair for group in alike for pair in combinations(group, 2)):
        mine, theirs = cluster_of[one], cluster_of[other]
        if not may_be_one_place(one.place, other.place):
            apart += [(one, other), (other, one)]
        elif all(_may_merge(a, b) for a in mine for b in theirs):
            joined = tuple(sorted((*mine, *theirs), key=by_severity))
            cluster_of.update(dict.fromkeys(joined, joined))
    clusters = sorted({*cluster_of.values()}, key=lambda c: (by_severity(c[0])[0], -len(c), c))
    findings, numbers = [], Counter[str]()
    for cluster in clusters:
        severity = Merged("", cluster).severity
        numbers[severity] += 1
        findings.append(Merged(f"{severity}-{numbers[severity]}", cluster))
    index_of = {issue: index for index, cluster in enumerate(clusters) for issue in cluster}
    elsewhere, by_place = defaultdict(set), defaultdict(set)
    for one, other in apart:
        elsewhere[index_of[one]].add(index_of[other])
    for index, finding in enumerate(findings):
        by_place[place_key(finding.place)].add(index)
    by_place[""] = set()

    def ids(indexes: set[int], own: int) -> tuple[str, ...]:
        return tuple(findings[index].id for index in sorted(indexes - {own}))

    return [
        Merged(f.id, f.members, ids(by_place[place_key(f.place)], at), ids(elsewhere[at], at))
        for at, f in enumerate(findings)
    ]


def _may_merge(one: Issue, other: Issue) -> bool:
    """What one reviewer kept apart stays apart."""
    return one.agent != other.agent and may_be_one_place(one.place, other.place)
