import pytest

from tests.support.model_server import Hang, ModelServer
from tests.support.project import PLAN_TEXT, SPEC, Project, preferring


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.fixture
def server():
    with ModelServer(preferring("5 seconds")) as server:
        yield server


def test_a_files_open_conflicts_are_judged_once(project, server):
    assert project.run("ask", SPEC, **server.environ())[0] == 0
    assert "**Verdict**: Position B (5 seconds)" in project.read()
    status, out, _ = project.run("ask", SPEC, **server.environ())
    assert (status, len(server.requests)) == (0, 2)
    assert "Nothing to judge" in out


def test_a_folder_with_no_reports_says_how_to_get_a_prompt_for_its_conflict(project):
    status, out, err = project.run("ask", "specs", "--print-prompt")
    opening, command = err.splitlines()
    assert (status, out, opening.startswith("specs has 1 open conflict,")) == (0, "", True)
    prompt = project.run(*command.split()[1:])[1]
    assert ("**: 30 seconds" in prompt, "**: 5 seconds" in prompt) == (True, True)


def test_into_another_file(project, server):
    for _ in range(2):
        assert project.run("ask", f"{SPEC}:5", "--into", "notes.md", **server.environ())[0] == 0
    assert project.read("notes.md").count("**Verdict**") == 1
    assert project.read() == PLAN_TEXT


@pytest.mark.parametrize(
    ("path", "text", "status", "message"),
    [
        ("tiebreak.toml", "allow_models = false", 1, "allow_models"),
        (".rune/talisman.yml", "codex: {disabled: true}", 1, "codex.disabled"),
        (".claude/talisman.yml", "codex: {workflows: [review]}", 1, "does not list `plan`"),
        ("../home/.claude/talisman.yml", "codex: {research_tiebreaker: {enabled: no}}", 1, "off"),
        (".rune/talisman.yml", "codex: {research_tiebreaker: {timeout: soon}}", 2, "seconds"),
    ],
)
def test_a_closed_gate_sends_nothing(project, server, path, text, status, message):
    project.write(path, text)
    code, _, err = project.run("ask", SPEC, **server.environ())
    assert (code, server.requests) == (status, [])
    assert message in err


def test_a_timeout_changes_no_file(project, server):
    project.write(".rune/talisman.yml", "codex: {research_tiebreaker: {timeout: 0.3}}")
    server.reply_with(Hang())
    before = project.files()
    status, _, err = project.run("ask", SPEC, **server.environ())
    assert (status, project.files()) == (1, before)
    assert "within 0.3 s" in err
