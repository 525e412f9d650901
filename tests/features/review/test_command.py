import json
import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from tests.features.review.plans import (
    DELETED,
    KEPT,
    PLAN_TEXT,
    SPEC_TEXT,
    checked,
    conflict,
    coverage,
    filler,
    finding,
    is_first,
    reviewing,
    side,
)
from tests.support.model_server import HttpError
from tests.support.project import PLAN, SPEC, preferring
from tiebreak.models.backends import estimate_tokens


def with_context_of(project, tokens):
    project.write("../home/.config/tiebreak/config.toml", f"context_tokens = {tokens}\n")


def committed(project):
    """The environment in which Tiebreak finds git."""
    environ = project.environ | {"PATH": str(Path(shutil.which("git")).parent)}
    who = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    for step in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "Plan"]):
        subprocess.run(["git", *step], cwd=project.root, env=environ, check=True)
    programs = project.root.parent / "bin"
    programs.mkdir()
    (programs / "git").symlink_to(shutil.which("git"))
    return {"PATH": os.fspath(programs)}


def test_findings_are_kept_and_an_unchanged_dossier_is_not_read_again(project, server):
    invented = conflict(side(SPEC, "Invented"), side(PLAN, DELETED))
    server.respond = reviewing(finding(conflict(), invented))
    status, out, err = project.run("review", PLAN, **server.environ())
    assert status == 0
    assert "quoted 1 conflict. Its findings: 1 confirmed." in out
    assert f"{SPEC} has no separate passage “Invented”" in out
    assert "up to 2 calls, with about" in err
    assert "It took 2 calls, with about" in out
    status, (found,) = checked(project)
    assert (status, found["rule"], found["severity"]) == (1, "conflict/behaviour", "warning")
    assert (found["model"], found["confirmed"]) == ("stand-in", True)
    assert found["message"] == (
        "Failed uploads: “deletes the partial file” here but “is kept” in spec.md:5. "
        "A deleted file cannot be resumed. Found and confirmed by stand-in"
    )

    server.respond = preferring("is kept")
    assert project.run("ask", f"{SPEC}:5", **server.environ())[0] == 0
    assert checked(project)[1][0]["conflict"]["state"] == "advised"
    project.change(PLAN, "[ ]", "[x]")
    assert "is unchanged" in project.run("review", PLAN, **server.environ())[1]
    assert len(server.requests) == 4

    server.reply_with({"conflicts": []})
    project.change(SPEC, "is kept", "is dropped")
    project.run("review", PLAN, **server.environ())
    assert (len(server.requests), checked(project)[1]) == (5, [])


def test_both_readings_begin_with_the_same_documents(project, server):
    project.run("review", PLAN, **server.environ())
    first, second = server.requests
    documents = first.prompt[: first.prompt.index("<<<END_")]
    assert KEPT in documents
    assert (second.system, second.prompt[: len(documents)]) == (first.system, documents)


def test_anthropic_is_not_paid_to_cache_what_the_next_schema_would_miss(project, server):
    project.run("review", PLAN, **server.environ("anthropic"))
    first, second = server.requests
    assert first.schema != second.schema
    assert "cache_control" not in json.dumps([first.body, second.body])


def test_all_reads_again(project, server):
    for options in ([], [], ["--all"]):
        project.run("review", PLAN, *options, **server.environ())
    assert [*map(is_first, server.requests)] == [True, False, True, False]
    assert len(checked(project)[1]) == 1


def test_a_finished_dossier_is_passed_over_unless_it_is_named(project, server):
    project.change(PLAN, "[ ]", "[x]")
    project.write("specs/002-quotas/plan.md", "# Plan\n\nEach heron has a quota.\n")
    assert "Passed over 1 finished" in project.run("review", ".", **server.environ())[2]
    assert [KEPT in each.prompt for each in server.requests] == [False]
    project.run("review", "specs/001-files", **server.environ())
    assert project.finding().verdict == "conflict"


def test_dossiers_are_read_at_once_and_one_failure_stops_no_other(project, server):
    together = threading.Barrier(2, timeout=30)

    def respond(prompt, schema):
        if "conflicts" in schema["properties"]:
            together.wait()
        return HttpError(401) if "heron" in prompt else reviewing()(prompt, schema)

    server.respond = respond
    project.write("specs/000-quotas/plan.md", "# Quotas\n\nEach heron has one.\n")
    status, _, err = project.run("review", ".", **server.environ())
    assert (status, project.finding().verdict) == (1, "conflict")
    assert "The review of specs/000-quotas is not complete" in err
    assert [each["unread_lines"] for each in coverage(project)] == [2, 0]


def test_a_models_finding_can_be_dismissed_or_escalated(project, server):
    project.run("review", PLAN, **server.environ())
    assert project.run("dismiss", f"{SPEC}:5", "--why", "Resuming starts anew")[0] == 0
    assert checked(project)[1] == []
    assert "is unchanged" in project.run("review", PLAN, **server.environ())[1]
    project.write(SPEC, SPEC_TEXT)
    project.write(PLAN, PLAN_TEXT)
    assert project.run("escalate", f"{SPEC}:5")[0] == 0
    assert project.finding().state == "escalated"
    assert len(server.requests) == 2


def test_check_calls_no_model(project, server):
    assert project.run("check", **server.environ())[0] == 0
    assert server.requests == []


@pytest.mark.parametrize("options", [[], ["--print-prompt"]])
def test_a_repository_can_switch_reviews_off(project, server, options):
    project.write("tiebreak.toml", "allow_models = false\n")
    assert project.run("review", PLAN, *options, **server.environ())[:2] == (1, "")
    assert server.requests == []


def test_any_agent_can_be_the_model(project):
    before = project.files()
    status, out, _ = project.run("review", PLAN, "--print-prompt")
    assert (status, project.files()) == (0, before)
    assert f"=== FILE {SPEC} ===\n{SPEC_TEXT}" in out
    project.write("answer.json", f"\ufeff```json\r\n{json.dumps(finding())}\r\n```\r\n")
    assert project.run("review", PLAN, "--answer", "answer.json")[0] == 0
    assert project.finding().model == "an outside model"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--answer", SPEC], 1, "JSON object"),
        (["--answer", SPEC, "--print-prompt"], 2, "second run"),
        (["--since", "HEAD"], 2, "--since"),
        ([], 1, "back end"),
    ],
)
def test_a_refusal_changes_nothing(project, arguments, status, words):
    before = project.files()
    code, _, err = project.run("review", PLAN, *arguments)
    assert (code, project.files()) == (status, before)
    assert words in err


def test_since_sends_the_change_and_what_is_related(project, server):
    project.write(SPEC, SPEC_TEXT + filler("easel", 40))
    project.write(PLAN, PLAN_TEXT.replace(DELETED, "The agent can resume.") + filler("brush", 40))
    environ = server.environ() | committed(project)
    assert project.run("review", ".", "--since", "HEAD", **environ)[0] == 0
    assert server.requests == []
    project.change(PLAN, "The agent can resume.", DELETED)
    assert "1 changed line with" in project.run("review", ".", "--since", "HEAD", **environ)[1]
    for request in server.requests:
        sent = [line for line in f"{request.system}\n{request.prompt}".split("\n") if line.strip()]
        assert len(sent) < 150  # a schema may be added as one more
        assert sent[sent.index(KEPT) - 3 :][:3] == [f"=== FILE {SPEC} ===", "# Spec", "## Failures"]
    project.run("review", ".", "--since", "HEAD", **environ)
    assert [*map(is_first, server.requests)] == [True, False]
    assert project.finding().model

    project.write("specs/001-files/tasks.md", "# Tasks\n\n- [ ] Not yet in git\n")
    assert (
        "Not yet in git"
        in project.run("review", ".", "--since=HEAD", "--print-prompt", **environ)[1]
    )


def test_since_reads_a_finished_dossier_that_was_edited(project, server):
    project.change(PLAN, "[ ]", "[x]")
    environ = server.environ() | committed(project)
    project.change(PLAN, "It runs alone.", "It runs twice.")
    project.run("review", ".", "--since", "HEAD", **environ)
    assert project.finding().verdict == "conflict"


def test_a_large_dossier_is_split_with_related_passages_together(project, server):
    project.write(SPEC, f"# Spec\n{filler('easel', 20)}\n## Failed uploads\n\n{KEPT}\n")
    plan = f"# Plan\n\n## Failed uploads\n\n{DELETED}\n{filler('brush', 20)}\n{'word ' * 2000}\n"
    project.write(PLAN, plan)
    with_context_of(project, 4000)
    status, out, _ = project.run("review", ".", **server.environ())
    prompts = [request.prompt for request in server.requests if is_first(request)]
    assert status == 0
    assert f"read in {len(prompts)} parts. Lines in different parts were not compared" in out
    assert f"too long for the model: {PLAN}:{plan.count(chr(10))}." in out
    assert f"Part 1: {PLAN}:1-" in out
    assert max(map(estimate_tokens, prompts)) < 2500
    assert any(KEPT in prompt and DELETED in prompt for prompt in prompts)
    sent = set("\n".join(prompts).replace("[…] ", "").split("\n"))
    assert sent >= {*project.read(SPEC).split("\n"), *plan.split("\n")[:-2]}
    assert [each["unread_lines"] for each in coverage(project)] == [1]


def test_a_failure_in_one_part_keeps_the_others_and_is_read_next_time(project, server):
    project.write(SPEC, SPEC_TEXT + filler("easel", 30))
    with_context_of(project, 3000)
    server.respond = lambda prompt, _: HttpError(401) if "29x8" in prompt else {"conflicts": []}
    assert project.run("review", ".", **server.environ())[0] == 1
    (before,) = coverage(project)
    assert 0 < before["unread_lines"] < before["lines"] / 2
    server.reply_with({"conflicts": []})
    assert project.run("review", ".", **server.environ())[0] == 0
    assert coverage(project)[0]["unread_lines"] == 0


def test_too_many_calls_are_refused_before_the_first(project, server):
    project.write(SPEC, SPEC_TEXT + filler("easel", 400))
    with_context_of(project, 1024)
    status, _, err = project.run("review", ".", **server.environ())
    assert (status, server.requests) == (1, [])
    assert "60 calls" in err
