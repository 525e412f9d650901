"""From a squiggle to a recorded decision, and to no squiggle."""

import json

from playwright.sync_api import expect

from tests.e2e.vscode.workbench import eventually
from tests.support.project import ACTIVE, LOG, RECORD, STATE

PLAN = "specs/001-attachments/plan.md"
SPEC = "specs/001-attachments/spec.md"


def saved_with(workbench, path, words):
    assert words in workbench.saved_edit(path)


def test_a_squiggle_is_escalated_decided_and_gone(workbench):
    folder, why = workbench.folder, "A leaked link should die soon"
    (folder / STATE).parent.mkdir(exist_ok=True)
    (folder / STATE).write_text(ACTIVE)
    workbench.go_to(PLAN, "24 hours")
    workbench.expect_squiggle("warning", "24 hours")

    workbench.run_code_action("Escalate as CON-001")
    expect(workbench.active_tab).to_contain_text("CON-001.md")
    workbench.expect_squiggle("info", "Open")
    saved_with(workbench, PLAN, "[CON-001]")
    workbench.go_to(PLAN, "24 hours")
    workbench.expect_squiggle("info", "24 hours")

    workbench.go_to(RECORD, "Summary")
    workbench.run_code_action("Decide CON-001 for 15 minutes…")
    workbench.answer("Why?", why)

    def all_three_agree():
        assert f"**Rationale**: {why}" in (folder / RECORD).read_text()
        (entry,) = json.loads((folder / STATE).read_text())["conflicts"]
        assert (entry["status"], entry["rationale"]) == ("resolved", why)
        events = [json.loads(line)["event"] for line in (folder / LOG).read_text().splitlines()]
        assert events == ["conflict_escalated", "conflict_resolved"]

    eventually(all_three_agree)
    saved_with(workbench, PLAN, f"Position B (15 minutes), on Download link expiry. {why}.")
    workbench.go_to(PLAN, "24 hours")
    workbench.expect_squiggle("warning", "24 hours")
    workbench.hover(containing="decided in CON-001")

    workbench.run_code_action("Use 15 minutes, as decided")
    saved_with(workbench, PLAN, "**Download link expiry**: 15 minutes")
    workbench.expect_squiggle("warning", "Redis")
    for severity in ("warning", "info"):
        workbench.expect_squiggle(severity, "15 minutes", present=False)

    workbench.go_to(PLAN, "CON-001]")
    assert why in workbench.hover(containing="resolved")


def test_a_dismissal_asks_why_and_clears_the_other_side_too(workbench):
    workbench.go_to(SPEC, "15 minutes")
    workbench.expect_squiggle("warning", "15 minutes")
    workbench.run_code_action("Not a conflict…")
    workbench.answer("Why are you dismissing this?", "One is for guests")
    workbench.expect_squiggle("warning", "15 minutes", present=False)
    saved_with(workbench, SPEC, 'why="One is for guests" -->')

    workbench.go_to(PLAN, "24 hours")
    workbench.expect_squiggle("warning", "Redis")
    workbench.expect_squiggle("warning", "24 hours", present=False)
