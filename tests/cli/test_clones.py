"""The clones that CI makes, with `check` alone and with the last step of the GitHub Action."""

import os
import shutil
import subprocess

import pytest

from tests.support.command_line import CHECKOUT, DISAGREEING, PROGRAM, run, stating, timeout
from tests.support.repository import Repository

NEW, OTHERS = "specs/002-search/plan.md", "specs/003-export/plan.md"
AGREES = stating(timeout("5 seconds"), title="Search")  # a blob that no other file has
CONFLICTS = stating(timeout("5 seconds"), timeout("9 seconds"))
# Before 2.30 it knew neither of these.
OLD_GIT = """#!/bin/sh
unset GIT_NO_LAZY_FETCH
case " $* " in *" --end-of-options "*) exit 128;; esac
exec {git} "$@"
"""


@pytest.fixture
def origin(tmp_path):
    """A pull request, merged into a base branch that has gained a conflict of its own since."""
    repo = Repository(tmp_path / "origin")
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("config", "uploadpack.allowAnySHA1InWant", "true")
    repo.fork = repo.commit({**DISAGREEING, NEW: AGREES, "a.py": "1"})
    repo.git("checkout", "-b", "request")
    repo.commit({NEW: AGREES + "- Soon\n"})
    repo.commit({NEW: CONFLICTS})
    repo.commit({"a.py": "2"})
    repo.git("checkout", "main")
    repo.commit({OTHERS: CONFLICTS})
    repo.git("checkout", "-b", "merged")
    repo.git("merge", "--no-ff", "request", "-m", "Merge")
    return repo


@pytest.fixture(params=["today's git", "old git"])
def any_git(request, tmp_path, monkeypatch):
    if request.param == "old git":
        (tmp_path / "old").mkdir()
        (tmp_path / "old/git").write_text(OLD_GIT.format(git=shutil.which("git")))
        (tmp_path / "old/git").chmod(0o755)
        return {"PATH": str(tmp_path / "old")}
    return {}


def clone(origin, branch, *options):
    folder = origin.folder.with_name("clone")
    origin.git("clone", "--branch", branch, *options, origin.folder.as_uri(), folder)
    return folder


@pytest.mark.parametrize("option", ["--since", "--baseline"])
@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_a_partial_clone_is_named_and_the_advice_works(origin, any_git, option, kind):
    folder = clone(origin, "request", f"--filter={kind}")
    result = run(folder, "check", option, origin.fork, **any_git)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "partial clone" in result.stderr
    origin.git("-C", folder, *result.stderr.split("`")[1].replace("REV", origin.fork).split()[1:])
    result = run(folder, "check", option, origin.fork, **any_git)
    assert (result.exit_code, NEW in result.stdout) == (1, True)


def test_a_blobless_clone_that_lacks_only_code_is_checked(origin, any_git):
    folder = clone(origin, "request", "--filter=blob:none")
    result = run(folder, "check", "--since=HEAD~1", "--baseline=HEAD~1", **any_git)
    assert (result.exit_code, "Left out: 2 findings" in result.stdout) == (0, True)


def test_a_shallow_clone_is_named(origin):
    result = run(clone(origin, "request", "--depth=1"), "check", "--baseline", origin.fork)
    assert (result.exit_code, "fetch-depth: 0" in result.stderr) == (2, True)


def action(origin, folder, **given):
    temporary = folder.with_name("temporary")
    (temporary / "tiebreak/bin").mkdir(parents=True)
    (temporary / "tiebreak/bin/tiebreak").symlink_to(PROGRAM)
    environ = {
        "PATH": os.environ["PATH"],
        "HOME": str(temporary),
        "RUNNER_TEMP": str(temporary),
        "GITHUB_REF": "refs/pull/1/merge",
        "GITHUB_SHA": origin.git("rev-parse", "merged"),
        "GITHUB_WORKSPACE": str(folder),
        "GITHUB_STEP_SUMMARY": str(temporary / "summary"),
        "FOLDER": "specs",
        "BASE": origin.fork,
        "PULL_BASE": origin.fork,
        "FAIL_ON": "warning",
    }
    command = [shutil.which("bash"), CHECKOUT / "integrations/github/check.sh"]
    return subprocess.run(command, cwd=folder, env=environ | given, capture_output=True, text=True)


@pytest.mark.parametrize("branch", ["merged", "request"])
@pytest.mark.parametrize(
    "options", ["--depth=1", "--filter=blob:none", "--depth=1 --filter=tree:0"]
)
def test_the_action_reports_only_what_the_pull_request_introduced(origin, branch, options):
    done = action(origin, clone(origin, branch, *options.split()))
    (annotation,) = done.stdout.splitlines()
    assert (done.returncode, f"file={NEW}," in annotation) == (1, True), done.stderr
    summary = (origin.folder.with_name("temporary") / "summary").read_text("utf-8")
    assert f"{NEW}:3" in summary
    assert f"{NEW}:4" in summary


def test_the_action_takes_a_branch_as_its_base(origin):
    done = action(origin, clone(origin, "request", "--depth=1"), BASE="main", FAIL_ON="error")
    assert (done.returncode, done.stdout.count("::warning")) == (0, 1), done.stderr


@pytest.mark.parametrize(("base", "cause"), [("", "no pull request"), ("gone", "Cannot fetch")])
def test_the_action_says_why_it_has_no_base(origin, base, cause):
    done = action(origin, clone(origin, "request"), BASE=base)
    assert (done.returncode, cause in done.stdout) == (2, True)
