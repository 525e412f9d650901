import pytest

from tests.features.tensions.reports import PATH, pair, report
from tests.support.marked import analyse


def conflicts(text, earlier=None):
    found = analyse(
        {PATH: f"# Synthesis\n\n{text}\n"}, earlier and {PATH: [f"# Synthesis\n\n{earlier}\n"]}
    )
    return [each.rule for each in found if each.rule.startswith("conflict/")]


def two_results(first, second):
    return f"- **Nap duration**: 20 minutes {first}\n- **Nap duration**: 90 minutes {second}"


@pytest.mark.parametrize(
    "text",
    [
        two_results("[@north]", "[@south]"),
        two_results("<!--ref:north-->", "<!--ref:south--><!--anchor:page:4-->"),
        two_results("(North et al., 2020)", "in South and West (2022)"),
        "In North\n<!--ref:north--> the nap duration is 20 minutes.\n\n"
        "In South\n<!--ref:south--> the nap duration is 90 minutes.",
        "North (2020) reports:\n\n- Nap duration: 20 minutes\n\n"
        "South (2022) reports:\n\n- Nap duration: 90 minutes",
    ],
)
def test_results_of_different_papers_are_no_conflict(text):
    assert conflicts(text) == []


@pytest.mark.parametrize(
    "text",
    [
        two_results("", ""),
        two_results("[@north]", ""),
        two_results("[@north]", "[@north]"),
        two_results("(March 2020)", "(May, 2022)"),
        two_results("(ask @north)", "(ask @south)"),
    ],
)
def test_the_reports_own_disagreements_still_are(text):
    assert conflicts(text) == ["conflict/quantity"]


def test_correcting_one_papers_result_leaves_anothers_alone():
    def results(value, second):
        return f"The nap duration is {value} [@north].\n\nThe nap duration is 20 minutes {second}."

    assert conflicts(results("25 minutes", "here"), results("20 minutes", "here"))
    assert not conflicts(results("25 minutes", "[@south]"), results("20 minutes", "[@south]"))


def test_an_inventorys_findings_are_no_claims():
    finding = "Nap duration is {} minutes"
    one, other = (
        pair(pair_id=f"CP-{n}", a_finding=finding.format(n), nap_timeout=f"{n} s") for n in (20, 90)
    )
    assert conflicts(report(one, other)) == []
