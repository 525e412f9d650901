"""The CI formats against their real checkers. Run scripts/install-ci-tools.sh first."""

import json
import re
import shutil
import subprocess

import pytest
import yaml
from jsonschema import Draft4Validator

from tests.support.command_line import CHECKOUT, DISAGREEING, PROGRAM, SPEC, run, stating, timeout
from tests.support.fences import fences, offer, run_fence
from tests.support.marked import write
from tests.support.repository import Repository

WORKFLOWS = [each for each in fences(CHECKOUT / "docs/ci.md", "yaml") if "\njobs:" in each]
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
    (tmp_path / "plans.yml").write_text(text, "utf-8")
    lint = subprocess.run([actionlint, "plans.yml"], cwd=tmp_path, capture_output=True, check=False)
    assert (lint.returncode, lint.stdout) == (0, b"")


def test_our_own_workflow_runs_the_targets_of_the_script():
    def targets(text):
        return sorted(" ".join(re.findall(r"(?m)(?:^|run: )make (.+)", text)).split())

    assert targets(OWN) == targets((CHECKOUT / ".ci/run").read_text("utf-8")) != []


def test_the_workflows_steps_do_what_the_page_says(validator, tmp_path):
    annotate, scan = (
        step["run"]
        for workflow in WORKFLOWS
        for step in yaml.safe_load(workflow)["jobs"]["tiebreak"]["steps"]
        if step.get("run", "").startswith("tiebreak check")
    )
    repo = Repository(tmp_path / "project")
    environ = {"PATH": offer(tmp_path / "bin", PROGRAM), "BASE": repo.commit(DISAGREEING)}
    assert "::warning" not in run_fence(annotate, repo.folder, environ)
    repo.commit({SPEC: stating(timeout("9 seconds"))})
    assert "::warning" in run_fence(f"{annotate}  # exits 1", repo.folder, environ)
    run_fence(scan, repo.folder, environ)
    validator.validate(json.loads((repo.folder / "tiebreak.sarif").read_text("utf-8")))
