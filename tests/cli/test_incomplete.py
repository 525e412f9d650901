"""A fault in Tiebreak must never pass for a clean result."""

import json
import os
import subprocess
import sys

import pytest

from tests.features.synthesis.reports import FOLDER, report
from tests.support.command_line import DISAGREEING, PLAN, SPEC, many_dossiers, stating, timeout
from tests.support.marked import write
from tests.support.repository import Repository

# A script, so that a spawned worker runs its top level too.
BROKEN = """\
import os
from msgspec.structs import replace
from tiebreak.cli import main, parallel
from tiebreak.cli.commands import check as command
from tiebreak.features.decisions import feature as decisions
from tiebreak.engine.registry import rules_of
from tiebreak.features.conflicts.feature import FEATURE

def check(dossier):
    text = "".join(document.source.text for document in dossier.documents)
    if "Deadly" in text:
        os._exit(9)
    if "Tricky" in text:
        raise LookupError("no such\\nthing")
    return ()

def with_states(findings, dossier, _):
    if any("Stateless" in document.source.text for document in dossier.documents):
        raise ValueError
    return findings

decisions.with_states = with_states
rules = rules_of(FEATURE)
rules["conflict/choice"] = replace(rules["conflict/choice"], check=check)
rules = rules_of(decisions.FEATURE)
rules["record/duplicate"] = replace(
    rules["record/duplicate"], check=lambda each: 1 / 0 if each.dialect == "records" else ()
)
parallel.START_METHOD = os.environ["START_METHOD"]
command.BYTES_PER_PROCESS = 8000
if __name__ == "__main__":
    main(prog_name="tiebreak")
"""
TRICKY = {PLAN: stating("Tricky"), SPEC: stating("Plain")}
RECORD = {".pic/conflicts/CON-001.md": "# CON-001: Cache\n"}
SAID = (
    "Incomplete: the rule conflict/choice failed on specs/001-files (LookupError: no such thing)."
)


@pytest.fixture
def project(tmp_path):
    write(tmp_path, {"broken.py": BROKEN, "project/tiebreak.toml": ""})
    write(tmp_path / "project", TRICKY)
    return tmp_path / "project"


def broken(project, *arguments, stdin="", method="spawn"):
    environ = {"HOME": str(project), "PATH": os.environ["PATH"], "TIEBREAK_BACKEND": "none"}
    command = [sys.executable, project.parent / "broken.py", *arguments]
    options = {"cwd": project, "env": environ | {"START_METHOD": method}, "input": stdin}
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "--fail-on=error"], SAID),
        (["check", "--format=github"], f"::error title=Tiebreak::{SAID}"),
        (["status"], SAID),
    ],
)
def test_a_rule_that_raises_is_all_that_is_said(project, arguments, said):
    result = broken(project, *arguments)
    assert (result.returncode, result.stdout) == (2, f"{said}\n")
    assert "Traceback" in result.stderr


@pytest.mark.parametrize("command", ["check", "status"])
def test_json_lists_the_failure(project, command):
    result = broken(project, command, "--format=json")
    message = "LookupError: no such\nthing"
    failure = {"rule": "conflict/choice", "dossier": "specs/001-files", "message": message}
    assert (result.returncode, json.loads(result.stdout)["failures"]) == (2, [failure])


def test_sarif_says_that_the_run_did_not_succeed(project):
    result = broken(project, "check", "--format=sarif")
    (invocation,) = json.loads(result.stdout)["runs"][0]["invocations"]
    assert (result.returncode, invocation["executionSuccessful"]) == (2, False)
    assert invocation["toolExecutionNotifications"][0]["message"]["text"] == SAID


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_report_each_failure_and_the_other_rules_go_on(project, method):
    write(project, {path: f"{text}- Tricky\n" for path, text in many_dossiers(8).items()})
    one, two = (broken(project, "check", "--jobs", jobs, method=method) for jobs in "12")
    assert (two.returncode, two.stdout) == (2, one.stdout)
    assert "8 warnings in 16 files.\n" in two.stdout
    assert two.stdout.splitlines()[-1].startswith("Incomplete: ")
    assert "specs/000-files and 7 more dossiers" in two.stdout


def test_a_worker_that_dies_is_not_taken_for_findings(project):
    write(project, many_dossiers(8) | {PLAN: stating("Deadly")})
    result = broken(project, "check", "--jobs=2")
    assert (result.returncode, result.stdout) == (2, "")
    assert "A worker process was ended" in result.stderr


def test_a_failure_outside_any_rule_spares_the_other_dossiers(project):
    write(project, {**DISAGREEING, "specs/002-cache/plan.md": stating("Stateless")})
    result = broken(project, "check", "--format=json")
    printed = json.loads(result.stdout)
    assert result.returncode == 2
    assert [(f["rule"], f["dossier"]) for f in printed["failures"]] == [(None, "specs/002-cache")]
    assert [each["rule"] for each in printed["findings"]] == ["conflict/quantity"]


@pytest.mark.parametrize("command", ["check", "status", "status --mend"])
def test_a_record_rule_that_raises_is_named(project, command):
    write(project, {**DISAGREEING, **RECORD})
    result = broken(project, *command.split(), "--format=json")
    failures = [(f["rule"], f["dossier"]) for f in json.loads(result.stdout)["failures"]]
    assert (result.returncode, failures) == (2, [("record/duplicate", ".pic/conflicts")])


def test_the_other_record_rules_go_on_and_the_broken_one_can_be_switched_off(project):
    write(project, {**DISAGREEING, **RECORD})
    before = json.loads(broken(project, "check", "--format=json").stdout)
    write(project, {"tiebreak.toml": '[severity]\n"record/duplicate" = "off"\n'})
    after = broken(project, "check", "--format=json")
    assert any(each["rule"].startswith("record/") for each in before["findings"])
    assert (after.returncode, json.loads(after.stdout)["findings"]) == (1, before["findings"])


def test_a_baseline_excuses_no_failure_and_adds_none(project):
    Repository(project).commit(TRICKY)
    assert broken(project, "check", "--baseline=HEAD").returncode == 2
    write(project, DISAGREEING)
    assert broken(project, "check", "--baseline=HEAD").returncode == 1


def test_switching_the_rule_off_is_a_way_round(project):
    write(project, {"tiebreak.toml": '[severity]\n"conflict/choice" = "off"\n'})
    result = broken(project, "check")
    assert (result.returncode, result.stdout.splitlines()[0]) == (0, "No findings in 2 files.")


def test_the_hook_tells_the_user_or_adds_to_what_it_tells_the_agent(project):
    event = {"hook_event_name": "PostToolUse", "tool_name": "Write"}
    event = json.dumps(event | {"tool_input": {"file_path": PLAN}})
    result = broken(project, "hook", stdin=event)
    assert (result.returncode, result.stdout) == (1, "")
    assert SAID in result.stderr
    write(project, DISAGREEING | {PLAN: stating(timeout("30 seconds"), "Tricky")})
    reason = json.loads(broken(project, "hook", stdin=event).stdout)["reason"]
    assert "[conflict/quantity]" in reason
    assert SAID in reason


def test_a_synthesis_does_not_pass(project):
    write(project, {f"{FOLDER}/style.md": report('P2 | S-1 | "Names" | Tricky', verdict="safe")})
    block = broken(project, "synthesize", FOLDER).stdout
    assert "STATUS: warn" in block
    assert "1 rule failed" in block
