import re

import pytest

from tests.support.command_line import DISAGREEING, PLAN, SPEC, run
from tests.support.marked import write
from tests.support.repository import Repository
from tiebreak.engine.rule import Rule
from tiebreak.findings import Edit, Fix, Location, Severity

RECORD = ".pic/conflicts/CON-002.md"
MARKER = '<!-- tiebreak: dismissed "upload timeout" "1 second" "2 seconds" why="Once." -->\n'


def texts_in(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.fixture
def replacing(monkeypatch):
    """Makes the only rule one whose safe fix replaces each match of a pattern."""

    def install(pattern, text):
        def check(dossier):
            for document in dossier.documents:
                for number, line in enumerate(document.source.lines, 1):
                    for found in re.finditer(f"(?=({pattern}))", line):
                        start, end = found.start(1) + 1, found.end(1) + 1
                        at = Location(document.path, number, start, number, end, found[1])
                        yield rule.finding(
                            "No", at, fixes=[Fix("Yes", (Edit(at, text),), safe=True)]
                        )

        rule = Rule("file/test", Severity.WARNING, "", check)
        monkeypatch.setattr("tiebreak.engine.pipeline.run_rules", lambda d: [*check(d)])

    return install


def test_a_copied_records_title_is_mended_and_the_rest_is_kept(tmp_path):
    text = "\ufeff# CON-001: Upload timeout\r\n\r\n**Status**: Open\r\n"
    write(tmp_path, {RECORD: text})
    assert run(tmp_path, "check").stdout.endswith("1 can be fixed with --fix.\n")
    assert texts_in(tmp_path) == {RECORD: text.encode()}
    result = run(tmp_path, "check", "--fix", "--fail-on", "error")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "Fixed 1 finding.")
    assert texts_in(tmp_path) == {RECORD: text.replace("CON-001", "CON-002").encode()}


def test_no_side_is_picked_and_no_marker_removed(tmp_path):
    write(tmp_path, {**DISAGREEING, PLAN: f"{DISAGREEING[PLAN]}\n{MARKER}"})
    before = texts_in(tmp_path)
    result = run(tmp_path, "check", "--fix")
    assert "conflict/quantity" in result.stdout
    assert "record/lapsed" in result.stdout
    assert texts_in(tmp_path) == before
    assert not (tmp_path / ".pic").exists()


def test_not_even_a_fix_that_calls_itself_safe_removes_a_marker(tmp_path, replacing):
    replacing("<!--.*", "")
    write(tmp_path, {PLAN: f"# Plan\n\n{MARKER}"})
    assert run(tmp_path, "check", "--fix").exit_code == 1
    assert MARKER in (tmp_path / PLAN).read_text()


def test_fixes_that_overlap_take_turns(tmp_path, replacing):
    replacing("!!", "!")
    write(tmp_path, {PLAN: "# Plan\n\nShip!!!!\n"})
    result = run(tmp_path, "check", "--fix", "--format", "json")
    assert (result.exit_code, result.stderr) == (0, "Fixed 3 findings.\n")
    assert (tmp_path / PLAN).read_text() == "# Plan\n\nShip!\n"


def test_a_fix_that_never_helps_is_given_up(tmp_path, replacing):
    replacing("!", "!")
    write(tmp_path, {PLAN: "# Plan\n\nShip!\n"})
    result = run(tmp_path, "check", "--fix")
    assert result.exit_code == 1
    assert "Fixed" not in result.stdout


def test_only_the_named_files_change(tmp_path, replacing):
    replacing("seconds", "s")
    write(tmp_path, DISAGREEING)
    run(tmp_path, "check", "--fix", PLAN)
    assert (tmp_path / PLAN).read_text().endswith("30 s\n")
    assert (tmp_path / SPEC).read_text() == DISAGREEING[SPEC]


def test_old_findings_are_left_alone(tmp_path, replacing):
    replacing("seconds", "s")
    repo = Repository(tmp_path)
    repo.commit(DISAGREEING)
    assert run(tmp_path, "check", "--fix", "--baseline", "HEAD").exit_code == 0
    assert repo.git("status", "--porcelain") == ""


def test_nothing_is_written_outside_the_project(tmp_path, replacing):
    replacing("seconds", "s")
    write(tmp_path, {"outside.md": DISAGREEING[SPEC], f"project/{PLAN}": "# Plan\n"})
    (tmp_path / "project" / SPEC).symlink_to(tmp_path / "outside.md")
    result = run(tmp_path / "project", "check", "--fix")
    assert result.exit_code == 1
    assert "a link leads it outside the project" in result.stdout
    assert (tmp_path / "outside.md").read_text() == DISAGREEING[SPEC]
