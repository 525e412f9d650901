import json
import subprocess
import sys

import pytest

from tests.support.model_server import ModelServer
from tests.support.project import preferring
from tests.support.repository import PLAN, TASKS, Repository, offer_git, plan, tasks

RENAMED = [(PLAN, "scan_events"), (TASKS, "scan_log"), (TASKS, "scan_log")]


@pytest.fixture
def repo(tmp_path):
    offer_git(tmp_path)
    repo = Repository(tmp_path / "my café")
    repo.commit({PLAN: plan("scan_log"), TASKS: tasks()})
    repo.git("tag", "start")
    return repo


def run(repo, *arguments, inside="", **environ):
    home = repo.folder.parent
    return subprocess.run(
        [sys.executable, "-m", "tiebreak", *arguments],
        cwd=repo.folder / inside,
        env={"HOME": str(home), "PATH": str(home / "bin"), **environ},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def stale(repo, *arguments, inside=""):
    findings = json.loads(run(repo, "check", "--format=json", *arguments, inside=inside).stdout)
    found = (each for each in findings["findings"] if each["rule"] == "conflict/stale")
    return sorted((at["path"], at["quote"]) for each in found for at in each["locations"])


def test_history_is_read_only_when_asked_for(repo):
    repo.write({PLAN: plan("scan_events")})
    assert stale(repo) == []
    result = run(repo, "check", "--since", "HEAD")
    assert result.returncode == 1
    assert (
        "Renamed to scan_events here, but still scan_log in tasks.md:3 and 1 more" in result.stdout
    )


def test_a_name_that_came_and_went_after_the_revision_counts(repo):
    repo.commit({PLAN: plan("scan_rows"), TASKS: tasks("scan_rows", "scan_rows")})
    repo.commit({PLAN: plan("scan_events"), TASKS: tasks("scan_events", "scan_rows")})
    assert stale(repo, "--since", "start") == [(PLAN, "scan_events"), (TASKS, "scan_rows")]
    assert stale(repo, "--since", "HEAD") == []


def test_a_moved_folder_keeps_its_history(repo):
    repo.git("mv", "specs/001-scans", "specs/002-scans")
    repo.commit()
    repo.write({PLAN.replace("001", "002"): plan("scan_events")})
    repo.commit()
    assert stale(repo, "--since", "start") == [(p.replace("001", "002"), q) for p, q in RENAMED]


def test_the_root_may_be_a_folder_of_the_repository(repo):
    files = {"app/tiebreak.toml": "", f"app/{PLAN}": plan("scan_log"), f"app/{TASKS}": tasks()}
    repo.commit(files)
    repo.commit({f"app/{PLAN}": plan("scan_events")})
    assert stale(repo, "--since", "start", inside="app") == RENAMED


def test_line_endings_and_an_unreadable_version_change_nothing(repo):
    repo.commit({PLAN: b"# Plan\n\xff\n"})
    repo.write({PLAN: "\ufeff" + plan("scan_events").replace("\n", "\r\n")})
    assert stale(repo, "--since", "start") == RENAMED


@pytest.mark.parametrize("revision", ["nowhere", "", "--output=made", "start..HEAD", "HEAD:specs"])
def test_a_bad_revision_is_wrong_usage(repo, revision):
    result = run(repo, "check", f"--since={revision}")
    assert result.returncode == 2
    assert f"'{revision}' is not a commit" in result.stderr
    assert not repo.git("status", "--short")


def test_no_repository_and_no_git_are_named(repo):
    (repo.folder / ".git").rename(repo.folder / "elsewhere")
    result = run(repo, "check", "--since=HEAD")
    assert (result.returncode, "not a git repository" in result.stderr) == (2, True)
    (repo.folder.parent / "bin" / "git").unlink()
    result = run(repo, "check", "--since=HEAD")
    assert (result.returncode, "git is not installed" in result.stderr) == (2, True)


def test_no_program_that_the_repository_names_is_run(repo):
    repo.commit({".gitattributes": "*.md diff=own filter=own\n", PLAN: plan("scan_events")})
    mark, program = repo.folder.parent / "ran", repo.folder.parent / "program"
    program.write_text(f"#!/bin/sh\n: > '{mark}'\n")
    program.chmod(0o755)
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.own.textconv"):
        repo.git("config", key, str(program))
    for key in ("diff.own.command", "filter.own.clean", "filter.own.smudge"):
        repo.git("config", key, str(program))
    assert stale(repo, "--since", "start") == RENAMED
    assert not mark.exists()
    repo.git("diff", "start")
    assert mark.exists()


def test_a_stale_line_can_be_escalated(repo):
    repo.write({PLAN: plan("scan_events")})
    assert run(repo, "escalate", f"{TASKS}:4").returncode == 1
    result = run(repo, "escalate", f"{TASKS}:4", "--since", "HEAD")
    assert "scan_events" in (repo.folder / result.stdout.strip()).read_text("utf-8")
    assert "escalated as CON-001" in run(repo, "check", "--since", "HEAD").stdout


def test_an_edit_can_be_dismissed(repo):
    repo.write({PLAN: plan("scan_events")})
    assert (
        run(repo, "dismiss", f"{PLAN}:3", "--why", "Two tables", "--since", "HEAD").returncode == 0
    )
    assert stale(repo, "--since", "HEAD") == []
    repo.write({PLAN: plan("scan_rows")})
    assert (TASKS, "scan_log") in stale(repo, "--since", "HEAD")


def test_a_tiebreaker_can_be_asked_about_a_stale_line(repo):
    repo.write({PLAN: plan("scan_events")})
    with ModelServer(preferring("scan_events")) as server:
        result = run(repo, "ask", f"{TASKS}:4", "--since", "HEAD", **server.environ())
    assert result.returncode == 0, result.stderr
    assert "Back up `scan_log` nightly" in server.requests[0].prompt
    assert "**Verdict**: Position A (scan_events)" in (repo.folder / PLAN).read_text("utf-8")


def test_before_the_first_commit_nothing_is_stale(tmp_path):
    repo = Repository(tmp_path / "new")
    offer_git(tmp_path)
    repo.write({PLAN: plan("scan_events"), TASKS: tasks()})
    assert stale(repo, "--since", "HEAD") == []
    result = run(repo, "check", "--since=main")
    assert result.returncode == 2
    assert "This branch has none yet: commit first, or name HEAD." in result.stderr
