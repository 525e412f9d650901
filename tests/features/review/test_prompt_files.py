import json
import re

import pytest

from tests.support.command_line import PLAN, SPEC, run, stating
from tests.support.marked import write
from tests.support.repository import Repository
from tiebreak.features.review.flows.prompt_files import MAX_BYTES, MAX_LINES, parts_of

KEPT, DELETED = "A failed upload is kept", "A failed upload is deleted"


@pytest.fixture
def project(tmp_path):
    filler = (f"Step {n} of the café's import writes its own log line." for n in range(900))
    write(tmp_path, {PLAN: stating(KEPT, *filler), SPEC: stating(DELETED), "tiebreak.toml": ""})
    return tmp_path


def saved(project, *options):
    said = run(project, "review", "specs", "--save-prompt", *options).stdout
    return re.findall(r"(?m)^  (\S+)$", said), re.search(r"--answer (\S+)", said)[1]


def answer(project, file, quote):
    sides = [
        {"file": PLAN, "quote": KEPT, "value": "kept"},
        {"file": SPEC, "quote": quote, "value": "deleted"},
    ]
    found = {"sides": sides, "explanation": "Both.", "subject": "uploads", "kind": "behaviour"}
    write(project, {file: json.dumps({"conflicts": [found]})})
    return run(project, "review", "specs", "--answer", file).stdout


def test_the_parts_are_the_printed_prompt(project):
    parts, _ = saved(project)
    assert len(parts) > 2
    whole = "".join((project / each).read_text("utf-8") for each in parts)
    assert whole == run(project, "review", "specs", "--print-prompt").stdout


@pytest.mark.parametrize("text", ["a" + "é" * 30_000, "a\n" * 2_500, "", "é" * 11_999 + "\nb"])
def test_no_part_is_too_long_and_nothing_is_lost(text):
    parts = [*parts_of(text)]
    assert "".join(parts) == f"{text}\n"
    assert all(len(x.encode()) <= MAX_BYTES and x.count("\n") <= MAX_LINES for x in parts)


def test_a_dropped_quote_is_corrected_and_the_finding_confirmed(project):
    parts, file = saved(project)
    assert "“A failed upload is removed”" in answer(project, file, "A failed upload is removed")
    assert not any((project / each).exists() for each in parts)
    assert "1 not confirmed yet" in answer(project, file, DELETED)
    _, file = saved(project, "--confirm")
    write(project, {file: '{"verdicts": [{"id": 1, "reason": "Both.", "verdict": "conflict"}]}'})
    assert "1 confirmed" in run(project, "review", "specs", "--confirm", "--answer", file).stdout


def test_a_new_prompt_leaves_no_old_part_or_answer_and_git_sees_none(project):
    repository = Repository(project)
    _, file = saved(project)
    write(project, {file: "{}", PLAN: stating(KEPT)})
    parts, _ = saved(project)
    assert [*(project / file).parent.iterdir()] == [project / each for each in parts]
    assert ".pic" not in repository.git("status", "--short")


def test_a_ban_on_models_refuses_it(project):
    write(project, {"tiebreak.toml": "allow_models = false"})
    assert run(project, "review", "specs", "--save-prompt").exit_code == 1
    assert not (project / ".pic").exists()
