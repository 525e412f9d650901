"""`ask` on a folder of reports, and on a selection."""

import json

import pytest

from tests.features.review.plans import DELETED, conflict, finding, side
from tests.support.model_server import HttpError
from tests.support.project import PLAN, SPEC, answer, preferring

FIRST = "The importer should be rewritten before anything else is added."
LATER = "Leave the importer alone until the mobile client has shipped."
REPORTS = conflict(
    side("notes/zeta-scout.md", FIRST, "before anything else"),
    side("notes/alpha-scout.md", LATER, "Leave the importer alone"),
    subject="importer rewrite",
    kind="order",
)


def reporting(found, value):
    def respond(prompt, schema):
        is_reading = "conflicts" in schema["properties"]
        return finding(found) if is_reading else preferring(value)(prompt, schema)

    return respond


@pytest.fixture
def reports(project, server):
    project.write("notes/zeta-scout.md", f"# Code\n\n{FIRST} So alpha-scout is wrong.\n")
    project.write("notes/alpha-scout.md", f"# Market\n\n{LATER}\n")
    server.respond = reporting(REPORTS, "before anything else")
    return project


def test_with_no_plan_the_section_is_printed(reports, server):
    before = reports.files()
    status, out, _ = reports.run("ask", "notes", **server.environ())
    assert (status, reports.files()) == (0, before)
    assert out.startswith("### Research Conflict Resolution [CDX-TIEBREAKER]")
    assert "**Verdict**: Position B (before anything else)" in out
    assert ["scout" in request.prompt for request in server.requests] == [True, False, False]


def test_the_judge_is_told_the_question_that_the_reports_were_set(reports, server):
    reports.change("notes/alpha-scout.md", LATER, f"**Question:** What comes first?\n\n{LATER}")
    reports.run("ask", "notes", **server.environ())
    assert "Goal and constraints: Question: What comes first?" in server.requests[1].prompt


def test_verdicts_written_beside_the_reports_show_in_check(project, server):
    project.write("research/zeta-scout.md", f"# Code\n\n{FIRST}\n")
    project.write("research/alpha-scout.md", f"# Market\n\n{LATER}\n")
    server.respond = reporting(REPORTS, "before anything else")
    assert (
        project.run("ask", "research", "--into", "research/advice.md", **server.environ())[0] == 0
    )
    assert project.finding("research/zeta-scout.md").state == "advised"


def test_into_a_file_twice_leaves_one_entry_and_compares_once(reports, server):
    for _ in range(2):
        assert reports.run("ask", "notes", "--into", "advice.md", **server.environ())[0] == 0
    assert reports.read("advice.md").count("**Verdict**") == 1
    assert sum("conflicts" in request.schema["properties"] for request in server.requests) == 1


def test_a_plans_reports_are_judged_into_the_plan(project, server):
    folder = "specs/001-files/research"
    project.write(f"{folder}/zeta-scout.md", f"# Code\n\n{FIRST}\n")
    project.write(f"{folder}/alpha-scout.md", f"# Market\n\n{LATER}\n")
    server.respond = reporting(REPORTS, "before anything else")
    assert project.run("ask", folder, **server.environ())[0] == 0
    assert project.finding().state == "advised"
    assert DELETED not in server.requests[0].prompt
    assert "Role: recommendation" in server.requests[1].prompt


def test_an_outside_answer_has_its_winner_in_the_order_of_its_sides(reports):
    assert "- winner:" in reports.run("ask", "notes", "--print-prompt")[1]
    invented = conflict(side("a.md", "Invented"), side("b.md", LATER))
    reports.write("answer.json", json.dumps(finding(REPORTS | answer("A"), invented | answer("A"))))
    status, out, err = reports.run("ask", "notes", "--answer", "answer.json")
    assert status == 0
    assert "**Verdict**: Position B (before anything else)" in out
    assert "asked once" in out
    assert "Dropped 1 finding" in err


def test_reports_that_agree_leave_nothing_to_judge(reports, server):
    server.reply_with({"conflicts": []})
    status, out, _ = reports.run("ask", "notes", **server.environ())
    assert (status, len(server.requests)) == (0, 1)
    assert "Nothing to judge" in out


def test_a_folder_with_no_reports_needs_no_model(project):
    status, out, _ = project.run("ask", "specs")
    assert status == 0
    assert "Nothing to judge" in out


def test_a_failure_while_judging_keeps_the_reading(reports, server):
    server.reply_with(finding(REPORTS), HttpError(401))
    assert reports.run("ask", "notes", "--into", "advice.md", **server.environ())[0] == 1
    assert not (reports.root / "advice.md").exists()
    server.respond = reporting(REPORTS, "before anything else")
    assert reports.run("ask", "notes", "--into", "advice.md", **server.environ())[0] == 0
    assert sum("conflicts" in each.schema["properties"] for each in server.requests) == 1


@pytest.mark.parametrize(("lines", "verdicts"), [("4-5", 1), ("7-7", 0)])
def test_only_a_conflict_with_a_side_in_the_selection_is_judged(project, server, lines, verdicts):
    server.respond = reporting(conflict(), "is kept")
    assert project.run("ask", f"{SPEC}:{lines}", **server.environ())[0] == 0
    assert project.read(PLAN).count("**Verdict**: Position B (is kept)") == verdicts


@pytest.mark.parametrize(
    ("heading", "role"),
    [
        ("Technical Context", "requirement"),
        ("Locked Decisions", "locked decision"),
        ("Recommendations", "recommendation"),
    ],
)
def test_the_judge_is_told_fair_roles(project, server, heading, role):
    project.write(PLAN, f"# Plan\n\n## {heading}\n\n- **Upload timeout**: 30 seconds\n")
    project.write(SPEC, "# Spec\n\n- **Upload timeout**: 5 seconds\n")
    server.respond = preferring("5 seconds")
    project.run("ask", SPEC, **server.environ())
    assert f"30 seconds\nRole: {role}\n" in server.requests[0].prompt
    assert ": 5 seconds\nRole: requirement\n" in server.requests[0].prompt


def test_a_synthesis_between_two_asks_changes_nothing(project, server):
    project.write("research/zeta-scout.md", f"# Code\n\n{FIRST}\n")
    project.write("research/alpha-scout.md", f"# Market\n\n{LATER}\n")
    server.respond = reporting(REPORTS, "before anything else")
    project.run("ask", "research", "--into", "research/advice.md", **server.environ())
    block = project.run("synthesize", "research", TIEBREAK_BACKEND="none")[1]
    assert "from 2 of 2 reports; 1 open conflict" in block
    assert project.finding("research/zeta-scout.md").state == "advised"
    assert "synthesis.md" not in project.run("ask", "research", "--print-prompt")[1]


def test_a_guess_within_one_report_is_judged_only_when_named(project, server):
    advice = "Give an account 4 states (`open`, `locked`, `closed`) and no more.\n"
    project.write("research/zeta-scout.md", f"# Code\n\n## Recommendations\n\n{advice}")
    project.write("research/alpha-scout.md", f"# Market\n\n{LATER}\n")
    assert str(project.finding("research/zeta-scout.md").severity) == "info"
    assert "Nothing to judge" in project.run("ask", "research", **server.environ())[1]
    server.reply_with(answer("A"))
    project.run("ask", "research/zeta-scout.md", **server.environ())
    assert len(server.requests) == 3
