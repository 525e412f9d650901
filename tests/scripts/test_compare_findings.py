"""Runs the script in a copy of the source, whose working tree differs from its one commit."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.marked import write

CHECKOUT = Path(__file__).parents[2]
RULES = "server/tiebreak/features/tasks/rules"
PLANS = {
    "ring/tasks.md": "- [ ] T001 Dig (depends on T002)\n- [ ] T002 Sow (depends on T001)\n",
    "ring/click.py": "raise SystemExit('A module of the repository was run')\n",
    "twice/tasks.md": "- [ ] T001 Dig\n- [ ] T002 Sow\n- [ ] T002 Water\n",
}


@pytest.fixture
def copy(tmp_path):
    root = tmp_path / "checkout"
    for name in ("server", "scripts"):
        shutil.copytree(CHECKOUT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        subprocess.run([*git, *command], cwd=root, check=True, capture_output=True)
    write(tmp_path / "plans", PLANS)
    return root


def compare(root, *options):
    command = [sys.executable, root / "scripts/compare_findings.py", "plans", *options]
    return subprocess.run(command, cwd=root.parent, capture_output=True, text=True)


def replace(file, old, new):
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_findings_that_come_or_change_are_shown_with_their_lines(copy):
    replace(copy / RULES / "circular_dependency.py", "Severity.ERROR", "Severity.INFO")
    replace(copy / RULES / "duplicate_id.py", "tasks/duplicate-id", "tasks/twice")
    run = compare(copy)
    assert run.returncode == 0
    assert "changed severity: info[tasks/circular-dependency]: T001 depends on T002" in run.stdout
    assert "  was error[tasks/circular-dependency]" in run.stdout
    assert "added: warning[tasks/twice]: T002 is defined twice" in run.stdout
    assert "removed: warning[tasks/duplicate-id]: T002 is defined twice" in run.stdout
    assert f"  {Path('plans/twice/tasks.md')}:3:7\n    - [ ] T002 Water\n" in run.stdout
    assert run.stdout.endswith("Repositories: 2. Differences and crashes: 3.\n")


def test_a_crash_is_shown_whichever_rules_are_asked_for(copy):
    replace(copy / RULES / "circular_dependency.py", "graph.cycles", "graph.rings")
    run = compare(copy, "--rules", "conflict/")
    assert run.returncode == 1
    assert f"crashes now: {Path('plans/ring')}: tasks/circular-dependency on " in run.stdout
    assert "removed" not in run.stdout


def test_a_revision_that_cannot_start_is_a_crash_and_removes_no_findings(copy):
    (copy / "server/tiebreak/__main__.py").write_text("import gone")
    run = compare(copy)
    assert run.returncode == 1
    assert "exit status 1: ModuleNotFoundError: No module named 'gone'" in run.stdout
    assert "removed" not in run.stdout
    assert compare(copy, "--new", "HEAD").stdout == "Repositories: 2. Differences and crashes: 0.\n"


def test_an_unknown_revision_is_refused(copy):
    run = compare(copy, "--old", "nowhere")
    assert (run.returncode, run.stdout) == (2, "")
    assert "Cannot read the revision nowhere" in run.stderr
