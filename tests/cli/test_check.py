import json
import os
import signal
import sys

import pytest

from tests.support.command_line import (
    DISAGREEING,
    PLAN,
    SPEC,
    findings,
    many_dossiers,
    run,
    start,
    stating,
    timeout,
)
from tests.support.marked import write
from tests.support.model_calls import assert_ended, descendants, eventually
from tests.support.repository import Repository
from tiebreak.cli import parallel


@pytest.fixture
def project(tmp_path):
    write(tmp_path, {**DISAGREEING, "tiebreak.toml": ""})
    return tmp_path


def test_text_shows_each_side_under_its_line(project):
    result = run(project, "check")
    assert result.stdout.splitlines() == [
        "warning[conflict/quantity]: Upload timeout is 30 seconds here but 5 seconds in spec.md:3",
        " --> specs/001-files/plan.md:3:23",
        "3 | - **Upload timeout**: 30 seconds",
        "  |                       ^^^^^^^^^^",
        " --> specs/001-files/spec.md:3:23",
        "3 | - **Upload timeout**: 5 seconds",
        "  |                       ^^^^^^^^^",
        "",
        "1 warning in 2 files.",
        "specs/001-files has not been read by a model (4 lines).",
        "Most conflicts take a model to find. Run `tiebreak review` to have the rest read.",
    ]
    assert (result.exit_code, result.stderr) == (1, "")


def test_json_counts_characters_and_gives_paths_from_the_working_directory(project):
    write(project, {PLAN: stating(f"🙂 {timeout('30 seconds')}")})
    report = json.loads(run(project / "specs", "check", "--format", "json").stdout)
    (finding,) = report["findings"]
    assert report["version"] == 1
    assert (finding["rule"], finding["severity"]) == ("conflict/quantity", "warning")
    assert "30 seconds here but 5 seconds" in finding["message"]
    keys = "path", "line", "column", "end_line", "end_column", "quote"
    assert finding["locations"] == [
        dict(zip(keys, ("001-files/plan.md", 3, 25, 3, 35, "30 seconds"), strict=True)),
        dict(zip(keys, ("001-files/spec.md", 3, 23, 3, 32, "5 seconds"), strict=True)),
    ]


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif"])
@pytest.mark.parametrize(
    ("severity", "options", "status"),
    [
        ("error", ["--fail-on", "error"], 1),
        ("warning", [], 1),
        ("warning", ["--fail-on", "error"], 0),
        ("info", [], 0),
        ("info", ["--fail-on", "INFO"], 1),
        ("off", ["--fail-on", "hint"], 0),
    ],
)
def test_exit_status(project, form, severity, options, status):
    write(project, {"tiebreak.toml": f'[severity]\n"conflict/quantity" = "{severity}"\n'})
    result = run(project, "check", "--format", form, *options)
    assert result.exit_code == status
    assert ("5 seconds in spec.md:3" in result.stdout) == (severity != "off")


@pytest.mark.parametrize(
    "arguments", [["gone.md"], ["--format", "xml"], ["--fail-on", "x"], ["--jobs", "0"]]
)
def test_wrong_usage(project, arguments):
    result = run(project, "check", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert arguments[-1] in result.stderr


def test_a_file_is_checked_with_its_dossier_and_reported_once(project):
    write(project, {**many_dossiers(3), "specs/001-files/tasks.md": "# Tasks\n"})
    assert len(findings(project)) == 3
    assert (
        len(findings(project, SPEC)) == len(findings(project, PLAN, SPEC, "specs/001-files")) == 1
    )
    assert findings(project, "specs/001-files/tasks.md") == []


def test_a_folder_without_plans_says_so(tmp_path):
    write(tmp_path, {"README.md": "# Hello\n"})
    result = run(tmp_path, "check")
    assert result.exit_code == 0
    assert result.stdout.startswith("No plans")
    assert run(tmp_path, "check", "--format", "json").stderr.startswith("No plans")


@pytest.mark.parametrize("path", [".pic/conflicts/CON-001.md", ".pic/conflicts", ".pic"])
def test_a_record_is_a_checked_file(project, path):
    run(project, "escalate", f"{PLAN}:3")
    assert run(project, "check", path).stdout.endswith("1 info in 1 file.\n")
    run(project, "decide", "CON-001", "--for", "a", "--why", "Phones are slow", "--by", "me")
    assert run(project, "check", path).stdout == "No findings in 1 file.\n"


def test_files_that_cannot_be_read_are_findings_and_the_rest_is_checked(project):
    (project / "specs/001-files/notes.md").write_bytes(b"# Notes\n\ncaf\xe9\n")
    (project / "specs/001-files/gone.md").symlink_to("nowhere")
    rules = sorted(finding["rule"] for finding in findings(project))
    assert rules == ["conflict/quantity", "file/encoding", "file/unreadable"]
    result = run(project, "check", "--fail-on", "error")
    assert result.exit_code == 1
    assert "not UTF-8 (byte 0xE9 on line 3)" in result.stdout


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif"])
def test_a_document_cannot_drive_the_terminal(tmp_path, form):
    hostile = "\x1b]0;title\x07\x9b2J\u202e"
    folder = f"specs/001-{hostile}\n::error::forged"
    quoted = f"- [ ] T001 Do {hostile} it\n- [ ] T001 Undo {hostile} it\n"
    write(tmp_path, {f"{folder}/tasks.md": f"# Tasks\n\n{quoted}"})
    write(tmp_path, {f"{folder}/plan.md": stating(f"{timeout('30 seconds')} {hostile}")})
    write(tmp_path, {f"{folder}/spec.md": stating(timeout("5 seconds"))})
    result = run(tmp_path, "check", "--format", form)
    assert "30 seconds" in result.stdout
    assert result.stdout.replace("\n", "").isprintable()
    assert "\n::error::forged" not in result.stdout


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_several_processes_report_what_one_does(tmp_path, monkeypatch, method):
    repo = Repository(tmp_path)
    repo.commit(many_dossiers(6))
    repo.write(many_dossiers(12))
    used, spread = [], parallel.check_in_processes
    monkeypatch.setattr(parallel, "START_METHOD", method)
    monkeypatch.setattr("tiebreak.cli.commands.check.BYTES_PER_PROCESS", 1000)
    monkeypatch.setattr(parallel, "check_in_processes", lambda *a: used.append(a[2]) or spread(*a))
    arguments = "check", "--since", "HEAD", "--baseline", "HEAD", "--jobs"
    one, three = (run(tmp_path, *arguments, jobs).stdout for jobs in "13")
    assert used == [3]
    assert one == three
    assert "\n6 warnings in 24 files.\n" in one
    assert "\nLeft out: 6 findings" in one


@pytest.mark.parametrize(("dossiers", "lines", "workers"), [(12, 1, []), (2, 2000, [2])])
def test_the_amount_of_text_decides_on_processes(tmp_path, monkeypatch, dossiers, lines, workers):
    write(tmp_path, dict.fromkeys(many_dossiers(dossiers), stating(*["The queue drains."] * lines)))
    used = []
    monkeypatch.setattr(parallel, "check_in_processes", lambda *a: used.append(a[2]) or iter(()))
    run(tmp_path, "check", "--jobs", "8")
    assert used == workers


@pytest.mark.skipif(sys.platform != "linux", reason="counts forked workers")
def test_workers_end_with_a_check_that_is_killed(tmp_path):
    lines = (f"**Limit {number}**: {number} seconds" for number in range(3000))
    write(tmp_path, dict.fromkeys(many_dossiers(16), stating(*lines)))
    with start(tmp_path, "check", "--jobs", "2") as process:
        workers = eventually(lambda: len(found := descendants(process.pid)) == 2 and found)
        os.kill(process.pid, signal.SIGKILL)
        assert_ended(workers)


def test_a_plain_check_loads_nothing_that_it_does_not_need(project):
    with start(project, "check", environ={"PYTHONVERBOSE": "1"}) as process:
        log = process.communicate()[1].decode()
    loaded = {line.split("'")[1] for line in log.splitlines() if line.startswith("import '")}
    assert "tiebreak.engine.registry" in loaded
    heavy = {"pygls", "lsprotocol", "httpx", "jinja2", "jsonschema", "filelock", "multiprocessing"}
    assert not loaded & {*heavy, "rapidfuzz", "yaml", "logging"}
