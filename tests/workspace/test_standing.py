"""Which documents outside a dossier bind it, and which dossiers are its live neighbours."""

import pytest

from tests.support.command_line import DISAGREEING, PLAN, run
from tests.support.marked import write
from tiebreak.workspace.surroundings import binding_on, other_live_layouts
from tiebreak.workspace.workspace import Workspace

TEXT = "# Title\n\nWords.\n"
ACCEPTED = "# Queue\n\n## Status\n\nAccepted\n"
STORY = "_bmad-output/implementation-artifacts/1-2-invite.md"
PLANNING = "_bmad-output/planning-artifacts"


def binding(root, path, files):
    write(root, {path: TEXT, **files})
    workspace = Workspace(root)
    return binding_on(workspace, workspace.snapshot(workspace.layouts_of(path)[0])).parts


def titles(sections):
    return [section.heading.title for section in sections]


@pytest.mark.parametrize(
    ("path", "bound", "free"),
    [
        (".kiro/specs/a/design.md", [".kiro/steering/tech.md"], [".kiro/specs/b/design.md"]),
        ("app/.kiro/specs/a/design.md", ["app/.kiro/steering/tech.md"], ["b/.kiro/steering/x.md"]),
        ("docs/plans/2026-01-01-a.md", [".specify/memory/constitution.md"], ["docs/prd.md"]),
        (STORY, [f"{PLANNING}/architecture.md", f"{PLANNING}/prd.md"], [f"{PLANNING}/brief.md"]),
        (
            "docs/stories/1.2.story.md",
            ["docs/prd.md", "docs/prd/epic-1.md"],
            ["docs/prd/epic-2.md"],
        ),
        (
            ".planning/phases/02-b/02-01-PLAN.md",
            [".planning/PROJECT.md", ".planning/research/STACK.md"],
            [".planning/STATE.md"],
        ),
        ("openspec/changes/a/proposal.md", ["openspec/project.md", "openspec/specs/x/spec.md"], []),
        ("openspec/changes/archive/a/proposal.md", [], ["openspec/specs/x/spec.md"]),
        ("openspec/specs/y/spec.md", [], ["openspec/specs/x/spec.md"]),
        ("docs/adr/build/0003-a.md", ["docs/adr/README.md"], ["docs/README.md"]),
        ("conductor/tracks/a/plan.md", ["conductor/tech-stack.md"], ["conductor/tracks.md"]),
        ("agent-os/specs/a/spec.md", ["agent-os/product/tech-stack.md"], []),
    ],
)
def test_each_dialect_has_its_own(tmp_path, path, bound, free):
    assert [*binding(tmp_path, path, dict.fromkeys((*bound, *free), TEXT))] == bound


def test_only_records_that_are_accepted_and_not_replaced_bind(tmp_path):
    files = {
        "docs/adr/0001-a.md": ACCEPTED,
        "docs/adr/0002-b.md": ACCEPTED.replace("Accepted", "Proposed"),
        "docs/adr/0003-c.md": ACCEPTED.replace("Accepted", "Superseded by ADR-4"),
        "docs/adr/0004-d.md": "---\nstatus: accepted\n---\n# D\n\nSupersedes ADR-0001.\n",
        "docs/adr/0005-e.md": "# E\n\n| Status | Approved |\n|---|---|\n",
        "docs/adr/0006-f.md": ACCEPTED,
        PLAN: "# Plan\n\nThis replaces [the queue](../../docs/adr/0006-f.md).\n",
    }
    assert [*binding(tmp_path, PLAN, files)] == ["docs/adr/0004-d.md", "docs/adr/0005-e.md"]


def test_a_story_is_bound_by_its_own_part_of_the_epics(tmp_path):
    epics = "# All\n## Epic 1: A\n### Story 1.1: B\n### Story 1.2: Invite\n## Epic 2: D\n"
    (parts,) = binding(tmp_path, STORY, {f"{PLANNING}/epics.md": epics}).values()
    assert titles(parts) == ["All", "Epic 1: A", "Story 1.2: Invite"]


@pytest.mark.parametrize(("title", "bound"), [("Invite a member", 2), ("Sell coffee", 0)])
def test_a_story_is_bound_by_the_product_whose_epics_list_it(tmp_path, title, bound):
    files = {f"{PLANNING}/{name}.md": TEXT for name in ("prd", "epics", "prd-club")}
    files[f"{PLANNING}/epics-club.md"] = f"# Club\n### Story 1.2: {title}\n"
    assert ["club" in path for path in binding(tmp_path, STORY, files)] == [True] * bound


def test_a_phase_is_bound_by_the_decisions_of_earlier_ones(tmp_path):
    context = "# Context\n## Boundary\n## Implementation Decisions\n"
    files = {f".planning/phases/0{n}-x/0{n}-CONTEXT.md": context for n in (1, 3)}
    found = binding(tmp_path, ".planning/phases/02-b/02-01-PLAN.md", files)
    assert {path: titles(parts) for path, parts in found.items()} == {
        ".planning/phases/01-x/01-CONTEXT.md": ["Implementation Decisions"]
    }


def test_a_delta_frees_its_change_of_that_requirement_alone(tmp_path):
    delta = "openspec/changes/a/specs/seats/spec.md"
    files = {
        delta: "## MODIFIED Requirements\n### Requirement: Hold\n",
        "openspec/specs/seats/spec.md": "### Requirement: Hold\n#### Late\n### Requirement: B\n",
    }
    (parts,) = binding(tmp_path, delta, files).values()
    assert titles(parts) == ["Requirement: B"]


def test_the_settings_name_more(tmp_path):
    files = {"tiebreak.toml": 'standing = ["wiki/rules.md"]', "wiki/rules.md": TEXT}
    assert [*binding(tmp_path, PLAN, files)] == ["wiki/rules.md"]


def test_a_record_binds_by_its_resolution_once_it_is_decided(tmp_path):
    write(tmp_path, DISAGREEING)
    run(tmp_path, "escalate", f"{PLAN}:3")
    assert not binding(tmp_path, "specs/002-b/plan.md", {})
    run(tmp_path, "decide", "CON-001", "--by", "me", "--for", "a", "--why", "Slow lines")
    (parts,) = binding(tmp_path, "specs/002-b/plan.md", {}).values()
    assert [title.split()[0] for title in titles(parts)] == ["Resolution"]


@pytest.mark.parametrize("text", ["# A\n\nStatus: done\n", "# A\n\n## Tasks\n\n- [x] Build it\n"])
def test_finished_work_is_bound_by_nothing(tmp_path, text):
    assert not binding(tmp_path, STORY, {STORY: text, f"{PLANNING}/prd.md": TEXT})


def test_a_story_in_review_is_live_though_its_tasks_are_ticked(tmp_path):
    text = "# A\n\nStatus: review\n\n## Tasks\n\n- [x] Build it\n"
    assert binding(tmp_path, STORY, {STORY: text, f"{PLANNING}/prd.md": TEXT})


def test_live_neighbours_are_neither_finished_nor_replaced_nor_binding(tmp_path):
    files = {
        PLAN: "# Plan\n\nThis supersedes 003-old. It goes with 002-live.\n",
        "specs/002-live/plan.md": TEXT,
        "specs/003-old/plan.md": TEXT,
        "specs/004-done/tasks.md": "- [x] T001 Build it\n",
        "specs/archive/005-gone/plan.md": TEXT,
        "docs/adr/0001-a.md": ACCEPTED,
    }
    write(tmp_path, files)
    workspace = Workspace(tmp_path)
    others = other_live_layouts(workspace, workspace.layouts_of(PLAN)[0])
    assert [each.name for each in others] == ["specs/002-live"]
