from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tiebreak.features.synthesis.flows.merged_findings import merge
from tiebreak.features.synthesis.parser.grades import SEVERITIES
from tiebreak.features.synthesis.parser.merged import UNRATED
from tiebreak.features.synthesis.parser.report import Issue
from tiebreak.findings import Location

AT = Location("report.md", 1, 1, 1, 1)
WORDS = st.sampled_from(["links", "expire", "never", "cache", "scanner", "retry", "the", "3"])
TITLES = st.lists(WORDS, min_size=1, max_size=5).map(" ".join)
PLACES = st.sampled_from(["", "Links", "Links: expiry", "Uploads", "src/api.py"])
REPORTS = st.lists(
    st.lists(st.tuples(TITLES, st.sampled_from([*SEVERITIES, ""]), PLACES), max_size=5), max_size=5
).map(
    lambda reports: [
        [
            Issue(f"reviewer-{agent}", number, title, AT, severity, place=place)
            for number, (title, severity, place) in enumerate(lines)
        ]
        for agent, lines in enumerate(reports)
    ]
)


def together(reports):
    return [issue for report in reports for issue in report]


def groupings(issues):
    """Whatever a model might say."""
    return st.lists(st.sets(st.sampled_from(issues))) if issues else st.just([])


@given(REPORTS, st.data())
def test_merging_loses_and_invents_nothing(reports, data):
    issues = together(reports)
    merged = merge(issues, data.draw(groupings(issues)))
    assert Counter(member for each in merged for member in each.members) == Counter(issues)
    ids = {each.id for each in merged}
    assert len(ids) == len(merged)
    for each in merged:
        rated = (member.severity or UNRATED for member in each.members)
        assert each.severity == min(rated, key=SEVERITIES.index)
        assert len({member.agent for member in each.members}) == len(each.members)
        assert {*each.cross_references, *each.co_located_with} <= ids - {each.id}


@given(REPORTS, st.data())
def test_the_order_of_the_reports_changes_nothing(reports, data):
    groups = data.draw(groupings(together(reports)))
    shuffled = together(data.draw(st.permutations(reports)))
    assert merge(shuffled, groups[::-1]) == merge(together(reports), groups)


def pair(one, other, places=("Uploads", "Uploads"), severities=("P1", "P1")):
    sides = zip("ab", (one, other), severities, places, strict=True)
    return merge(Issue(agent, 0, title, AT, rated, place=at) for agent, title, rated, at in sides)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Oops", "oops."),
        ("`upload` has no **rate limit**", "Upload has no rate limit"),
    ],
)
def test_one_issue_in_one_place_is_merged(one, other):
    assert len(pair(one, other)) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The chunk retry loop never ends", "The chunk retry loop logs secrets"),
        ("Task 3 has no rollback test", "Task 4 has no rollback test"),
        ("No limit on file size", "No limit on file count"),
        ("Phase skipping duplicates the routing", "Phase skipping is not in the routing"),
        ("The client trusts the server", "The server trusts the client"),
        ("Uploads have no test", "Uploads have no test data"),
    ],
)
def test_another_issue_in_one_place_is_co_located(one, other):
    assert [each.co_located_with for each in pair(one, other)] == [("P1-2",), ("P1-1",)]


def test_one_issue_elsewhere_is_a_cross_reference():
    merged = pair("Secrets are logged", "Secrets are logged", ("api.py", "worker.py"))
    assert [each.cross_references for each in merged] == [("P1-2",), ("P1-1",)]


def test_every_finding_in_one_place_is_named():
    merged = merge(Issue("a", n, f"Fault {n}", AT, "P2", place="Uploads") for n in range(30))
    assert len(merged[0].co_located_with) == 29
