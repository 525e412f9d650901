"""Which of a model's findings are believed, and for how long."""

import json

import pytest

from tests.features.review.plans import DELETED, KEPT, PLAN_TEXT, SPEC_TEXT, conflict, finding, side
from tests.support.project import PLAN, SPEC
from tiebreak.features.review.flows.reading import answered
from tiebreak.features.review.flows.selection import readings_of
from tiebreak.features.review.flows.upkeep import keep
from tiebreak.outcome import ActionError
from tiebreak.workspace.workspace import Workspace


def review(project, *conflicts):
    workspace = Workspace(project.root)
    readings = readings_of(workspace, workspace.layouts_of(PLAN))
    (result,) = answered(readings, json.dumps(finding(*conflicts)))
    keep(workspace, result)
    return result


@pytest.mark.parametrize(
    ("file", "quote"),
    [
        (PLAN, DELETED),
        ("plan.md", "on any error,  the worker\ndeletes the partial file"),
        ("another.md", "- “On any error, the worker deletes the `partial` file.”"),
    ],
)
def test_a_quote_is_found_however_it_is_spelled(project, file, quote):
    review(project, conflict(side(SPEC, KEPT), side(file, quote)))
    at = project.finding().locations[0]
    assert (at.path, at.line, at.column, at.quote) == (PLAN, 5, 16, DELETED[:-1])


@pytest.mark.parametrize(
    "sides",
    [
        [side(SPEC, "A failed upload is archived."), side(PLAN, DELETED)],
        [side(SPEC, "5 seconds"), side(PLAN, DELETED)],
        [side(SPEC, "A failed … resume it"), side(PLAN, DELETED)],
        [side(SPEC, " ** "), side(PLAN, DELETED)],
        [side(SPEC, "only a comment"), side(PLAN, DELETED)],
        [side(SPEC, KEPT), side(SPEC, "upload is kept")],
        [side(SPEC, KEPT)],
    ],
)
def test_what_does_not_quote_two_sides_is_dropped_and_counted(project, sides):
    project.write(SPEC, f"{SPEC_TEXT}\n<!-- only a comment -->\n")
    result = review(project, conflict(*sides))
    assert project.findings() == []
    assert result.caveats[0].startswith("Dropped 1 finding ")


@pytest.mark.parametrize("line", ["`purge` deletes it", "It calls `purge`", "`a` calls `purge`"])
def test_a_quote_keeps_both_marks_of_its_code(project, line):
    project.write(PLAN, f"# Plan\n\n{line}\n")
    review(project, conflict(side(SPEC, KEPT), side(PLAN, line)))
    assert project.finding().locations[0].quote == line


def test_a_value_that_the_quote_lacks_is_not_shown(project):
    review(project, conflict(side(SPEC, KEPT, "kept for a year"), side(PLAN, DELETED, "DELETES")))
    assert project.finding().conflict.values == ("deletes", KEPT[:-1])


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("## Worker", "More.\n\n## The worker", 7),
        ("It runs alone. ", "It runs in pairs.\n", 6),
        ("the worker deletes", "the\nworker deletes", 5),
        ("**partial**", "partial", 5),
        ("# Plan\n", "\ufeff# Plan\r\n", 5),
    ],
)
def test_a_finding_follows_its_words(project, old, new, line):
    review(project)
    project.change(PLAN, old, new)
    assert project.finding().locations[0].line == line


def test_a_finding_goes_when_a_sides_words_do(project):
    review(project)
    project.change(PLAN, "file.", "index.")
    assert project.findings() == []


def test_a_finding_lists_every_passage_and_stays_while_each_side_has_one(project):
    again = "Nothing of a broken upload is left."
    project.write(PLAN, f"{PLAN_TEXT}\n{again}\n")
    also = [{"file": PLAN, "quote": again}, {"file": PLAN, "quote": "Invented"}]
    review(project, conflict(side(SPEC, KEPT), side(PLAN, DELETED, "deletes") | {"also": also}))
    assert [at.brief for at in project.finding().locations] == [
        "plan.md:5",
        "spec.md:5",
        "plan.md:11",
    ]
    project.change(PLAN, DELETED, "")
    assert project.finding().message.startswith(f"Failed uploads: “{again[:-1]}” here but")
    project.change(PLAN, again, "")
    assert project.findings() == []


def test_a_finding_does_not_jump_to_a_twin_under_another_heading(project):
    project.write(PLAN, f"{PLAN_TEXT}\n## Exports\n\n{DELETED}\n")
    review(project)
    assert project.finding().locations[0].line == 5
    project.change(PLAN, "deletes", "keeps")
    assert project.findings() == []


def test_of_two_copies_the_one_under_the_subjects_heading_is_meant(project):
    project.write(PLAN, f"# Plan\n\n## Exports\n\n{DELETED}\n\n## Failed uploads\n\n{DELETED}\n")
    review(project)
    assert project.finding().locations[0].line == 9


@pytest.mark.parametrize(
    ("quote", "line", "old", "new"),
    [
        ("keep_partial: false", 2, "false", "false if empty"),
        ('- "No partial file is left"', 5, "left", "left for long"),
        ("| Failure | Cleanup |", 9, "| Crash | Delete |", "| Crash | Delete |\n| Stall | Keep |"),
    ],
)
def test_a_side_may_be_in_front_matter_or_a_tables_header(project, quote, line, old, new):
    fields = 'keep_partial: false\nmust:\n  truths:\n    - "No partial file is left"'
    table = "| Failure | Cleanup |\n|---|---|\n| Crash | Delete |"
    project.write(PLAN, f"---\n{fields}\n---\n# Plan\n\n{table}\n")
    review(project, conflict(side(SPEC, KEPT), side(PLAN, quote)))
    assert project.finding().locations[0].line == line
    project.change(PLAN, old, new)
    assert project.finding().locations[0].line == line


def test_a_second_report_of_the_same_words_changes_nothing(project):
    review(project)
    review(project, conflict(subject="resuming"))
    assert project.finding().conflict.subject == "failed uploads"


def test_where_a_rule_sees_it_too_the_rule_speaks(project):
    project.write(PLAN, "# Plan\n\n- **Upload timeout**: 30 seconds\n")
    project.write(SPEC, "# Spec\n\n- **Upload timeout**: 5 seconds\n")
    sides = side(PLAN, "Upload timeout: 30 seconds"), side(SPEC, "Upload timeout: 5 seconds")
    assert review(project, conflict(*sides)).findings
    assert (project.finding().rule, project.finding().model) == ("conflict/quantity", "")


@pytest.mark.parametrize(("kind", "severity"), [("quantity", "info"), ("behaviour", "error")])
def test_a_checked_rules_severity_does_not_raise_a_models_finding(project, kind, severity):
    project.write("tiebreak.toml", f'[severity]\n"conflict/{kind}" = "error"\n')
    review(project, conflict(kind=kind))
    assert project.finding().severity == severity


@pytest.mark.parametrize(
    ("text", "cause"), [("<<<<<<< HEAD\n", "malformed"), ('{"version": 3}', "version 3")]
)
def test_an_unreadable_review_is_reported_and_not_overwritten(project, text, cause):
    review(project)
    (file,) = (project.root / ".pic/reviews").iterdir()
    file.write_text(text)
    assert cause in project.run("check")[1]
    with pytest.raises(ActionError, match=cause):
        review(project)
    assert file.read_text() == text
