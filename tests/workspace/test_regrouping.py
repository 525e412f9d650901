"""Records and reviews are stored under a dossier's name, and outlive a change of it."""

import json

import pytest

from tests.features.review.plans import DELETED, KEPT, PLAN_TEXT, SPEC_TEXT, conflict, finding, side
from tests.support.command_line import findings, run, stating, timeout
from tests.support.marked import write

ARTIFACTS = "_bmad-output/planning-artifacts"
REGROUPINGS = {
    "renamed": ("kitty-specs/001-x/plan.md", "kitty-specs/001-x/plan.md kitty-specs/001-x/spec.md"),
    "parted": (ARTIFACTS, f"{ARTIFACTS}/architecture-till.md {ARTIFACTS}/prd-till.md"),
}


@pytest.fixture(params=REGROUPINGS)
def files(request, tmp_path):
    name, paths = REGROUPINGS[request.param]
    settings = f'[dossiers]\n"{name}" = {json.dumps(paths.split())}\n'
    write(tmp_path, {"tiebreak.toml": settings, f"{ARTIFACTS}/prd.md": "# Shop\n"})
    return paths.split()


def test_a_record_follows_its_files(tmp_path, files):
    plan, spec = files
    texts = {plan: stating(timeout("30 seconds")), spec: stating(timeout("5 seconds"))}
    write(tmp_path, texts)
    run(tmp_path, "escalate", f"{plan}:3")
    write(tmp_path, {"tiebreak.toml": "", **texts})  # without the link, only the name ties them
    (found,) = (each for each in findings(tmp_path) if "conflict" in each)
    assert found["conflict"]["state"] == "escalated"
    other = json.loads(run(tmp_path, "status", f"{ARTIFACTS}/prd.md", "--format=json").stdout)
    assert other["records"] == []


def test_a_models_finding_follows_its_files(tmp_path, files):
    plan, spec = files
    write(tmp_path, {plan: PLAN_TEXT, spec: SPEC_TEXT})
    answer = json.dumps(finding(conflict(side(spec, KEPT, "kept"), side(plan, DELETED, "deletes"))))
    run(tmp_path, "review", plan, "--answer=-", stdin=answer, TIEBREAK_BACKEND="none")
    write(tmp_path, {"tiebreak.toml": ""})
    assert [each["rule"] for each in findings(tmp_path)] == ["conflict/behaviour"]
