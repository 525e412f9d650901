"""tests/e2e/test_ci.py validates the SARIF against its schema."""

import json

from tests.support.command_line import DISAGREEING, PLAN, SPEC, many_dossiers, run, stating, timeout
from tests.support.marked import write

TASKS = "specs/001-files/tasks.md"


def sarif(folder):
    (only,) = json.loads(run(folder, "check", "--format", "sarif").stdout)["runs"]
    return only


def fingerprints(folder):
    return [each["partialFingerprints"]["tiebreak/v1"] for each in sarif(folder)["results"]]


def test_an_annotation_names_every_side(tmp_path):
    write(tmp_path, DISAGREEING)
    assert run(tmp_path, "check", "--format", "github").stdout == (
        f"::warning title=Tiebreak (conflict/quantity),file={PLAN},line=3,endLine=3,col=23,"
        f"endColumn=33::{PLAN}:3:23: Upload timeout is 30 seconds here but 5 seconds in spec.md:3"
        f"%0A  also {SPEC}:3:23\n"
    )


def test_an_annotation_is_escaped(tmp_path):
    write(tmp_path, {path.replace("files", "a,b:5%"): text for path, text in DISAGREEING.items()})
    output = run(tmp_path, "check", "--format", "github").stdout
    assert ",file=specs/001-a%2Cb%3A5%25/plan.md," in output
    assert "::specs/001-a,b:5%25/plan.md:3:23: " in output


def test_paths_start_at_the_checkout_when_a_step_runs_in_a_folder(tmp_path):
    write(tmp_path, {**DISAGREEING, "tiebreak.toml": '[severity]\n"conflict/quantity" = "hint"'})
    result = run(tmp_path / "specs", "check", "--format=github", GITHUB_WORKSPACE=str(tmp_path))
    assert result.stdout.startswith(f"::notice title=Tiebreak (conflict/quantity),file={PLAN},")


def test_the_job_summary_has_every_side_of_what_annotations_cannot_show(tmp_path):
    sides = {f"specs/000-files/design-{n}.md": stating(timeout("5 seconds")) for n in range(12)}
    write(tmp_path, many_dossiers(11) | sides | {"summary": "Earlier\n"})
    place = {"GITHUB_SERVER_URL": "https://git.test", "GITHUB_REPOSITORY": "a/b", "GITHUB_SHA": "c"}
    result = run(tmp_path, "check", "--format=github", GITHUB_STEP_SUMMARY="summary", **place)
    assert result.stdout.splitlines()[0].endswith("The job summary has all 11 findings.")
    summary = (tmp_path / "summary").read_text("utf-8")
    assert summary.startswith("Earlier\n## Tiebreak\n\n11 warnings in 34 files.")
    for path in many_dossiers(11) | sides:
        assert f"- [{path}:3](https://git.test/a/b/blob/c/{path}?plain=1#L3): “" in summary
    assert "has not been read by a model" in summary


def test_the_job_summary_keeps_text_as_text_and_within_its_limit(tmp_path, monkeypatch):
    hostile = stating(timeout("30 seconds") + " <!-- x --> ![a](b)")
    write(tmp_path, many_dossiers(3) | {"specs/000-files/plan.md": hostile})
    monkeypatch.setattr("tiebreak.cli.job_summary.MAX_BYTES", 400)
    run(tmp_path, "check", "--format=github", GITHUB_STEP_SUMMARY="summary")
    summary = (tmp_path / "summary").read_text("utf-8")
    assert r"\<!-- x --\> !\[a\](b)" in summary
    assert "There is no room for 2 more findings." in summary


def test_no_findings_give_no_annotation_and_an_empty_run(tmp_path):
    assert run(tmp_path, "check", "--format", "github").stdout == ""
    assert sarif(tmp_path)["results"] == []


def test_a_result_links_to_the_other_side(tmp_path):
    write(tmp_path, {path.replace("files", "café 1"): text for path, text in DISAGREEING.items()})
    log = sarif(tmp_path)
    (result,) = log["results"]
    assert log["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "conflict/quantity"
    assert result["message"]["text"].endswith("See [spec.md:3](1).")
    (related,) = result["relatedLocations"]
    assert related["id"] == 1
    assert related["physicalLocation"] == {
        "artifactLocation": {"uri": "specs/001-caf%C3%A9%201/spec.md"},
        "region": {
            "startLine": 3,
            "startColumn": 23,
            "endLine": 3,
            "endColumn": 32,
            "snippet": {"text": "5 seconds"},
        },
    }


def test_quoted_text_makes_no_link_or_placeholder(tmp_path):
    write(tmp_path, {PLAN: DISAGREEING[PLAN], "specs/001-files/z[a](2){0}.md": DISAGREEING[SPEC]})
    assert r"in z\[a\](2){{0}}.md:3" in sarif(tmp_path)["results"][0]["message"]["text"]


def test_fingerprints_survive_moves_and_differ_between_findings(tmp_path):
    twice = "- [ ] T001 Index scans\n- [ ] T001 Back up scans\n"
    write(tmp_path, {**DISAGREEING, TASKS: f"# Tasks\n\n{twice}"})
    before = fingerprints(tmp_path)
    assert len(set(before)) == 2
    moved = stating("Keep it small", timeout("5 seconds"))
    write(tmp_path, {PLAN: moved, SPEC: DISAGREEING[PLAN], TASKS: f"# Tasks\n\nSoon.\n\n{twice}"})
    assert fingerprints(tmp_path) == before
    write(tmp_path, {PLAN: stating(timeout("9 seconds"))})
    assert fingerprints(tmp_path)[0] not in before
