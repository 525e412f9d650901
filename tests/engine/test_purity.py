"""A keystroke is answered from memory, and still sees all that was stored."""

import builtins
import io
import os
from contextlib import contextmanager

import pytest

from tests.support.command_line import run
from tests.support.marked import write
from tiebreak.engine.pipeline import findings_of
from tiebreak.features.review.parser import Quoted, Reported, Review, path_of, written
from tiebreak.session.buffers import Buffer
from tiebreak.session.project import Project
from tiebreak.workspace.workspace import Workspace

PLAN, SPEC = "specs/001-kiln/plan.md", "specs/001-kiln/spec.md"
REPORT, RECORD = "glazes/synthesis.md", ".pic/conflicts/CON-001.md"
PHASE = ".planning/phases/02-firing/02-01-PLAN.md"
VENTS, SEALED = "The vents stay open overnight.", "The kiln is sealed at dusk."
SIDES = Quoted(PLAN, VENTS, "open", VENTS), Quoted(SPEC, SEALED, "sealed", SEALED)
FOUND = Reported("behaviour", "vents", "Both cannot hold.", SIDES, "a model", "2026-01-01")
FILES = {
    PLAN: f"# Plan\n\n{VENTS}\n\nThe shelves wait for CON-007.\n",
    SPEC: f"# Spec\n\n{SEALED}\n",
    "specs/001-kiln/tasks.md": "# Tasks\n\n- [ ] T001 Stack the shelves\n",
    path_of("specs/001-kiln"): written(
        Review(version=2, dossier="specs/001-kiln", findings=(FOUND,))
    ),
    RECORD: "# CON-001: Which clay\n\n**Status**: Open\n",
    ".pic/state.json": '{"conflicts": []}',
    REPORT: (
        "# Synthesis\n\n```yaml\ncross_paper_tensions:\n"
        "  - pair_id: CP-001\n    paper_a: ash2020\n    paper_b: salt2021\n```\n"
    ),
    "glazes/refs.bib": "@article{ash2020, title={Ash}}\n",
    ".planning/phases/01-drying/01-CONTEXT.md": "# Context\n\n- **D-07:** Dry for a week\n",
    ".planning/phases/02-firing/02-CONTEXT.md": (
        "# Context\n\n- **D-01:** Fire slowly\n- **D-02:** Cool slowly\n"
    ),
    PHASE: "# Plan\n\nThis follows D-07 and D-09.\n",
    "ideas.md": "# Ideas\n\nNothing yet.\n",
}
STORED = {"conflict/behaviour", "record/missing", "record/open", "tension/unknown-paper"}


@contextmanager
def noting_the_disk():
    asked = []

    def noting(real):
        def call(*arguments, **options):
            asked.append((real.__name__, *arguments[:1]))
            return real(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("stat", "lstat", "open", "listdir", "scandir", "readlink", "access"):
            patch.setattr(os, name, noting(getattr(os, name)))
        for module in (io, builtins):
            patch.setattr(module, "open", noting(module.open))
        yield asked


def type_into(project, path, text):
    project.put(path, Buffer((project.root / path).as_uri(), 1, text))
    project.refresh()
    return {finding.rule for each in project.analyses.values() for finding in each.findings}


@pytest.fixture
def project(tmp_path):
    write(tmp_path, FILES)
    project = Project(tmp_path, "utf-16", pytest.fail)
    for path in (PLAN, REPORT, RECORD, PHASE, "ideas.md"):
        type_into(project, path, FILES[path])
    project.rescan()
    project.refresh()
    return project


@pytest.mark.parametrize("path", [PLAN, REPORT, RECORD, PHASE, "ideas.md"])
def test_a_keystroke_does_not_touch_the_disk(project, path):
    with noting_the_disk() as asked:
        rules = type_into(project, path, FILES[path] + "\nM")
    assert asked == []
    assert rules >= {*STORED, "tasks/unknown-reference"}


def test_nor_does_one_in_a_dossier_whose_review_has_followed_it(tmp_path):
    write(tmp_path, FILES)
    run(tmp_path, "review", PLAN, "--answer=-", stdin='{"conflicts": []}')
    (tmp_path / "specs/001-kiln").rename(tmp_path / "specs/002-oven")
    project, path = Project(tmp_path, "utf-16", pytest.fail), "specs/002-oven/plan.md"
    type_into(project, path, FILES[PLAN])
    with noting_the_disk() as asked:
        rules = type_into(project, path, FILES[PLAN] + "\nM")
    assert (asked, "conflict/behaviour" in rules) == ([], True)


def test_a_change_on_disk_is_watched_for_and_then_seen(project):
    gone = [RECORD.replace("001", "007"), path_of("specs/001-kiln"), "glazes/refs.bib"]
    write(project.root, {gone[0]: "# CON-007: Shelves\n"})
    for path in gone[1:]:
        (project.root / path).unlink()
    assert project.workspace.disk.paths >= {".pic/conflicts", *gone[1:]}
    project.rescan()
    with noting_the_disk() as asked:
        rules = type_into(project, PLAN, FILES[PLAN])
    assert asked
    assert rules & STORED == {"record/open"}


def test_a_snapshot_holds_all_that_its_findings_need(tmp_path):
    write(tmp_path / "project", FILES)
    workspace = Workspace(tmp_path / "project")
    layouts = workspace.layouts_under()
    expected = [workspace.analyse(layout).findings for layout in layouts]
    workspace = Workspace(tmp_path / "project")
    snapshots = [workspace.snapshot(layout) for layout in layouts]
    (tmp_path / "project").rename(tmp_path / "elsewhere")
    assert [findings_of(snapshot)[0] for snapshot in snapshots] == expected
    assert {finding.rule for each in expected for finding in each} >= STORED - {"record/open"}
