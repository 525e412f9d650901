import json
import re
import shutil
import subprocess

import click
import pytest
import yaml

from tests.support.command_line import PROGRAM, run
from tests.support.marked import write
from tiebreak.agents.hosts import AGENTS
from tiebreak.agents.program import Command
from tiebreak.agents.settings_file import with_hooks
from tiebreak.agents.skill import installed_skill, skill_text
from tiebreak.cli import main

CLAUDE, SKILL = ".claude/settings.local.json", ".claude/skills/tiebreak/SKILL.md"
OWN = {"type": "command", "command": "npm test && tiebreak hook"}
THEIRS = {"model": "café", "hooks": {"Stop": [{"hooks": [OWN]}], "Notification": []}, "z": 1.5}
ON_WINDOWS = Command(("C:/Users/Jo O'Neil/bin/tiebreak.exe", "hook"), is_on_windows=True)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", [str(PROGRAM)])
    (tmp_path / "project/.git").mkdir(parents=True)
    return tmp_path / "project"


def files(folder):
    found = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in found}


def setup(project, *arguments):
    result = run(project, "setup", *arguments)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(
    ("name", "paths"),
    [
        ("claude", {CLAUDE, SKILL}),
        ("codex", {".codex/hooks.json", ".agents/skills/tiebreak/SKILL.md"}),
        ("cursor", {".cursor/hooks.json", ".cursor/skills/tiebreak/SKILL.md"}),
        ("copilot", {".github/hooks/tiebreak.json", ".github/skills/tiebreak/SKILL.md"}),
    ],
)
def test_it_is_shown_made_repeated_and_undone(project, name, paths):
    assert set(re.findall(r"(?m)^\+\+\+ b/(.*)", setup(project, name, "--diff"))) == paths
    assert files(project) == {}
    setup(project, name)
    assert (made := files(project)).keys() == paths
    assert "already set up" in setup(project, name)
    assert "+++ /dev/null" in setup(project, name, "--undo", "--diff")
    assert files(project) == made
    setup(project, name, "--undo")
    assert files(project) == {}
    assert "nothing to undo" in setup(project, name, "--undo")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(THEIRS, indent=2, ensure_ascii=False) + "\n",
        json.dumps(THEIRS, indent="\t", ensure_ascii=False),
        "\ufeff" + json.dumps(THEIRS, indent=4, ensure_ascii=False).replace("\n", "\r\n"),
    ],
)
def test_the_users_settings_come_back_byte_for_byte(project, text):
    write(project, {CLAUDE: text})
    setup(project, "claude")
    now = json.loads((project / CLAUDE).read_bytes())
    assert (now["model"], now["hooks"]["Stop"][0]) == ("café", {"hooks": [OWN]})
    assert len(now["hooks"]["Stop"]) == 2
    setup(project, "claude", "--undo")
    assert files(project) == {CLAUDE: text.encode()}


@pytest.mark.parametrize(
    "command",
    [
        "tiebreak hook",
        "'/my tools/tiebreak' hook",
        "/usr/bin/python3 -P -m tiebreak hook",
        "& 'C:/Jo O''Neil/tiebreak.exe' hook --review",
        '"C:\\my tools\\tiebreak.exe" hook',
    ],
)
def test_an_earlier_hook_is_replaced_and_its_neighbour_stays(project, command):
    group = {"matcher": "Write", "hooks": [{"type": "command", "command": command}, OWN]}
    write(project, {CLAUDE: json.dumps({"hooks": {"PostToolUse": [group]}})})
    setup(project, "claude")
    theirs, ours = json.loads((project / CLAUDE).read_bytes())["hooks"]["PostToolUse"]
    assert theirs == {"matcher": "Write", "hooks": [OWN]}
    assert ours["hooks"][0]["command"] == f"{PROGRAM} hook"


def test_a_hook_that_the_user_added_later_keeps_its_place(project):
    setup(project, "claude")
    settings = json.loads((project / CLAUDE).read_bytes())
    settings["hooks"]["Stop"].append({"hooks": [OWN]})
    write(project, {CLAUDE: json.dumps(settings)})
    assert "already set up" in setup(project, "claude")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n// mine\n"a": 1}', "line 2 is not plain JSON"),
        ("[]", "not a JSON object"),
        ('{"hooks": {"Stop": {}}}', "a list for each event"),
        ('{"a": 1, "a": 2}', '"a" twice'),
        ("\xff\xfe{}", "not UTF-8"),
    ],
)
def test_settings_that_cannot_be_kept_stop_everything(project, text, cause):
    (project / ".claude").mkdir()
    (project / CLAUDE).write_text(text, "latin-1")
    before, result = files(project), run(project, "setup", "claude")
    assert (result.exit_code, files(project)) == (1, before)
    assert cause in result.stderr


def test_a_link_out_of_the_project_is_not_written_through(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project / ".codex").symlink_to(tmp_path / "elsewhere")
    assert "leads outside" in run(project, "setup", "codex").stderr
    assert files(tmp_path) == {}


def test_a_skill_that_the_user_edited_is_kept(project):
    setup(project, "claude")
    mine = (project / SKILL).read_text().replace("three rounds", "two rounds")
    write(project, {SKILL: mine})
    for arguments in ((), ("--undo",)):
        assert "your own text" in setup(project, "claude", *arguments)
    assert files(project) == {SKILL: mine.encode()}


def test_shared_files_name_no_path_and_replace_the_local_ones(project):
    (project / "below").mkdir()
    setup(project / "below", "claude")
    setup(project / "below", "claude", "--shared", "--review")
    assert (made := files(project)).keys() == {".claude/settings.json", SKILL}
    assert b'"command": "tiebreak hook --review"' in made[".claude/settings.json"]
    assert not any(str(PROGRAM).encode() in text for text in made.values())


@pytest.mark.parametrize("name", AGENTS)
def test_a_path_with_spaces_and_quotes_runs_with_no_path(project, tmp_path, name):
    program = tmp_path / "Jo's $tools" / "tiebreak"
    program.parent.mkdir()
    program.symlink_to(PROGRAM)
    options = {"cwd": project, "env": {"HOME": str(tmp_path), "PATH": ""}, "text": True}
    subprocess.check_output([program, "setup", name], **options)
    *_, (entry,) = json.loads((project / AGENTS[name].settings).read_bytes())["hooks"].values()
    handler = entry.get("hooks", [entry])[0]
    if name == "claude":
        command = [handler["command"], *handler["args"]]
    else:
        command = [shutil.which("sh"), "-c", handler.get("command") or handler["bash"]]
    done = subprocess.run(command, input="{", capture_output=True, **options)
    assert "not a hook's event" in done.stderr


def test_on_windows_a_path_is_quoted_for_powershell_or_needs_no_shell():
    quoted = "& 'C:/Users/Jo O''Neil/bin/tiebreak.exe' hook"
    assert AGENTS["codex"].entry(ON_WINDOWS, "")["hooks"][0]["command"] == quoted
    assert AGENTS["cursor"].entry(ON_WINDOWS, "")["command"] == quoted
    assert AGENTS["copilot"].entry(ON_WINDOWS, "")["powershell"] == quoted
    (handler,) = AGENTS["claude"].entry(ON_WINDOWS, "")["hooks"]
    assert (handler["command"], *handler["args"]) == ON_WINDOWS.words
    assert quoted in installed_skill(ON_WINDOWS)


@pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)
def test_what_was_written_on_windows_is_recognised(agent):
    assert with_hooks(with_hooks("", agent.hooks(ON_WINDOWS), agent.frame), {}, agent.frame) == ""


def test_the_skill_is_within_the_hosts_limits_and_its_commands_exist():
    about = yaml.safe_load(skill_text().split("---\n")[1])
    assert about["name"] == "tiebreak"
    assert len(about["description"]) <= 1024
    assert skill_text().count("\n") < 500
    context = click.Context(main)
    commands = re.findall(r"(?m)(?:^|`)tiebreak ([a-z]+)([^`\n]*)", skill_text())
    assert {"check", "review", "align", "escalate"} <= {name for name, _ in commands}
    for name, rest in commands:
        known = {flag for each in main.get_command(context, name).params for flag in each.opts}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known
