import pytest

from tests.support.project import PLAN, PLAN_TEXT, SPEC, SPEC_TEXT, Project
from tiebreak.features.decisions.flows.insertion import insert_section
from tiebreak.outcome import ActionError

HEADING = "### Research Conflict Resolution [CDX-TIEBREAKER]"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize(
    ("rest", "after"),
    [
        ("\n## Constraints\n\n## 4. IMPLEMENTATION steps\n", "\n\n## 4. IMPLEMENTATION steps\n"),
        ("\n### Implementation\n## Constraints\n", "\n\n## Constraints\n"),
        ("\n```\n## Implementation\n```", "\n"),
    ],
)
def test_where_the_section_goes(project, rest, after):
    project.write(PLAN, f"# Plan\n\n**Upload timeout**: 30 seconds\n{rest}")
    project.do(insert_section)
    assert f"\n\n{HEADING}\n" in project.read()
    assert project.read().endswith(f"**Confidence**: [pending]{after}")


def test_an_unfilled_entry_settles_nothing_and_is_not_repeated(project):
    before = project.finding()
    project.do(insert_section)
    assert project.finding() == before
    assert not project.do(insert_section).edits


def test_two_conflicts_share_one_section(project):
    project.change(PLAN, "None.", "**Link expiry**: 2 days")
    project.write(SPEC, f"{SPEC_TEXT}- **Link expiry**: 3 hours\n")
    project.do(insert_section, 0)
    project.do(insert_section, 1)
    assert (project.read().count(HEADING), project.read().count("\n#### ")) == (1, 2)


def test_line_endings_bom_and_permissions_are_kept(project):
    project.write(PLAN, "\ufeff" + PLAN_TEXT.replace("\n", "\r\n"))
    (project.root / PLAN).chmod(0o640)
    project.do(insert_section)
    assert project.read().startswith("\ufeff# Plan")
    assert project.read().count("\n") == project.read().count("\r\n") > PLAN_TEXT.count("\n")
    assert (project.root / PLAN).stat().st_mode & 0o777 == 0o640


def test_an_open_fence_is_reported(project):
    project.write(PLAN, "# Plan\n\n**Upload timeout**: 30 seconds\n\n```\ncode\n")
    with pytest.raises(ActionError, match="open code fence"):
        project.do(insert_section)
