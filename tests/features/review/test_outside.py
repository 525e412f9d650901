"""A conflict with a side in another dossier is one finding, with the usual actions."""

import pytest

from tests.support.command_line import findings, run
from tests.support.marked import write
from tiebreak.features.review.parser import Quoted, Reported, Review, path_of, written
from tiebreak.features.tiebreaker.flows.compare import open_cases
from tiebreak.session.buffers import Buffer
from tiebreak.session.project import Project
from tiebreak.workspace.workspace import Workspace

SALES, REFUNDS = "specs/001-sales/plan.md", "specs/002-refunds/plan.md"
FINAL, RETURNED = "Every sale is final.", "A ticket can be handed back."


def review_naming(other):
    sides = Quoted(SALES, "final", FINAL, FINAL), Quoted(other, "handed back", RETURNED, RETURNED)
    found = Reported("behaviour", "returns", "", sides, "stand-in", "2026-01-01")
    return {
        path_of("specs/001-sales"): written(
            Review(version=1, dossier="specs/001-sales", findings=(found,))
        )
    }


@pytest.fixture
def root(tmp_path):
    (tmp_path / ".git").mkdir()
    write(tmp_path, {SALES: f"# Sales\n\n{FINAL}\n", REFUNDS: f"# Refunds\n\n{RETURNED}\n"})
    write(tmp_path, review_naming(REFUNDS))
    return tmp_path


@pytest.mark.parametrize("path", [".", SALES, REFUNDS, "specs/002-refunds"])
def test_it_is_listed_once_from_either_side(root, path):
    (found,) = findings(root, path)
    assert [at["path"] for at in found["locations"]] == [SALES, REFUNDS]


@pytest.mark.parametrize("path", [SALES, REFUNDS])
def test_it_is_dismissed_from_either_side(root, path):
    assert run(root, "dismiss", f"{path}:3", "--why", "Two kinds of ticket").exit_code == 0
    assert findings(root) == []


@pytest.mark.parametrize("path", [SALES, REFUNDS])
def test_it_is_escalated_and_decided_from_either_side(root, path):
    assert run(root, "escalate", f"{path}:3").exit_code == 0
    (conflict,) = (each["conflict"] for each in findings(root, REFUNDS) if "conflict" in each)
    assert conflict["state"] == "escalated"
    assert (
        run(root, "decide", "CON-001", "--by", "me", "--for", "a", "--why", "Cheaper").exit_code
        == 0
    )
    (left,) = findings(root)
    assert left["conflict"]["state"] == "decided"
    assert [at["path"] for at in left["locations"]] == [REFUNDS]


def test_the_tiebreaker_is_shown_both_sides(root):
    (case,) = open_cases(Workspace(root), REFUNDS)
    assert case.files == [SALES, REFUNDS]


def test_an_editor_shows_it_in_the_other_file_until_that_changes(root):
    project = Project(root, "utf-16", print)
    for text, count in ((RETURNED, 1), ("Nothing is refunded.", 0), (RETURNED, 1)):
        project.put(REFUNDS, Buffer((root / REFUNDS).as_uri(), 1, f"# Refunds\n\n{text}\n"))
        project.refresh()
        assert len(project.findings_in(REFUNDS)) == len(project.findings_in(SALES)) == count


@pytest.mark.parametrize("other", ["private/plan.md", "../plan.md", "specs/../private/plan.md"])
def test_a_review_cannot_bring_in_a_file_that_is_not_read(tmp_path, other):
    root = tmp_path / "project"
    (root / ".git").mkdir(parents=True)
    write(root, {".gitignore": "private/\n", SALES: FINAL, other: RETURNED, **review_naming(other)})
    assert findings(root) == []
