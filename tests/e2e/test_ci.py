"""The CI formats against their real checkers. Run scripts/install-ci-tools.sh first."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml
from jsonschema import Draft4Validator

from tests.support.command_line import CHECKOUT, DISAGREEING, PROGRAM, SPEC, run, stating, timeout
from tests.support.fences import fences, offer, run_fence
from tests.support.marked import write
from tests.support.repository import Repository

WORKFLOWS = [each for each in fences(CHECKOUT / "docs/ci.md", "yaml") if "\njobs:" in each]
ACTION = (CHECKOUT / "action.yml").read_text("utf-8")
OWN = (CHECKOUT / ".github/workflows/checks.yml").read_text("utf-8")


@pytest.fixture(scope="module")
def validator():
    schema = CHECKOUT / ".tools/sarif/sarif-2.1.0-rtm.5.json"
    return Draft4Validator(json.loads(schema.read_text("utf-8-sig")))


def test_sarif_is_valid(validator, tmp_path):
    validator.validate(json.loads(run(tmp_path, "check", "--format", "sarif").stdout))
    shutil.copytree(CHECKOUT / "examples", tmp_path / "my café")
    shutil.copytree(CHECKOUT / "tests/dossiers", tmp_path / "more")
    write(tmp_path, DISAGREEING)
    (tmp_path / "specs/001-files/notes.md").write_bytes(b"caf\xe9")
    log = json.loads(run(tmp_path, "check", "--format", "sarif").stdout)
    validator.validate(log)
    results = log["runs"][0]["results"]
    assert {result["level"] for result in results} == {"error", "warning", "note"}
    results[0]["level"] = "info"
    assert not validator.is_valid(log)


@pytest.mark.parametrize("text", [*WORKFLOWS, OWN], ids=["annotations", "code scanning", "own"])
def test_actionlint_accepts_the_workflow(text, tmp_path):
    actionlint = CHECKOUT / ".tools/actionlint/bin/actionlint"
    # As a local action, whose own file actionlint then reads too.
    text = text.replace("OWNER/REPOSITORY@COMMIT", "./tiebreak")
    write(
        Repository(tmp_path).folder,
        {".github/workflows/a.yml": text, "tiebreak/action.yml": ACTION},
    )
    lint = subprocess.run([actionlint], cwd=tmp_path, capture_output=True, check=False)
    assert (lint.returncode, lint.stdout) == (0, b"")


def test_our_own_workflow_runs_the_targets_of_the_script():
    def targets(text):
        return sorted(" ".join(re.findall(r"(?m)(?:^|run: )make (.+)", text)).split())

    assert targets(OWN) == targets((CHECKOUT / ".ci/run").read_text("utf-8")) != []


def test_the_action_installs_tiebreak_and_reports_only_what_is_new(tmp_path):
    repo = Repository(tmp_path / "project")
    values = {
        "steps.python.outputs.python-path": sys.executable,
        "github.action_path": str(CHECKOUT),
        "inputs.path": ".",
        "inputs.base": repo.commit(DISAGREEING),
        "inputs.fail-on": "warning",
        "github.event.pull_request.base.sha": "",
    }
    filled = re.sub(r"\$\{\{ (\S+) \}\}", lambda found: json.dumps(values[found[1]]), ACTION)
    _, install, check = yaml.safe_load(filled)["runs"]["steps"]
    runner = {"RUNNER_TEMP": str(tmp_path), "GITHUB_ACTION_PATH": str(CHECKOUT)}
    runner |= {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary"), "GITHUB_REF": ""}

    def take(step):
        command, folder = ["bash", "-ec", step["run"]], step.get("working-directory", repo.folder)
        return subprocess.run(command, cwd=folder, env=os.environ | runner | step["env"]).returncode

    assert (take(install), take(check)) == (0, 0)
    repo.commit({SPEC: stating(timeout("9 seconds"))})
    assert take(check) == 1
    assert "9 seconds" in (tmp_path / "summary").read_text("utf-8")


def test_the_workflows_steps_do_what_the_page_says(validator, tmp_path):
    (scan,) = (
        step["run"]
        for workflow in WORKFLOWS
        for step in yaml.safe_load(workflow)["jobs"]["tiebreak"]["steps"]
        if step.get("run", "").startswith("tiebreak check")
    )
    repo = Repository(tmp_path / "project")
    repo.commit(DISAGREEING)
    run_fence(scan, repo.folder, {"PATH": offer(tmp_path / "bin", PROGRAM)})
    validator.validate(json.loads((repo.folder / "tiebreak.sarif").read_text("utf-8")))
