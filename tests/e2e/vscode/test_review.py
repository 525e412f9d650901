"""From an unread plan to a confirmed finding, and on to changes that are reviewed unasked."""

from playwright.sync_api import expect

from tests.e2e.vscode.test_conflicts import PLAN
from tests.features.review.plans import conflict, finding, is_first, reviewing, side
from tests.support.model_server import Hang

SPEC = PLAN.replace("plan.md", "spec.md")
SCANNED = "A file MUST pass a virus scan before anyone else can download it."
RESTORABLE = "A removed file MUST stay restorable until its retention period ends."
ORPHANS = "A nightly job deletes them."
AT_ONCE = "Agents can open a file at once."


def reporting(subject, one, other, explanation):
    found = conflict(side(PLAN, *one), side(SPEC, *other), subject=subject, explanation=explanation)
    return reviewing(finding(found))


def test_a_plan_is_reviewed_with_one_click_and_then_kept_reviewed(workbench, editor_model):
    editor_model.respond = reporting(
        "removed files",
        (ORPHANS, "deletes them"),
        (RESTORABLE, "stay restorable"),
        "Both cannot be.",
    )
    workbench.go_to(PLAN, "Implementation Plan")
    expect(workbench.status).to_contain_text("unread")
    workbench.lens("unread lines").click()
    workbench.click("Tiebreak will send", "Send")
    workbench.click("reviewed? Each change", "Keep Reviewed")
    expect(workbench.lens("unread lines")).to_have_count(0)
    workbench.go_to(PLAN, "deletes them")
    workbench.expect_squiggle("warning", "deletes")
    assert "Stand-in Large" in workbench.hover("A second reading confirmed it")

    editor_model.respond = reporting(
        "scanning", (AT_ONCE, "at once"), (SCANNED, "pass a virus scan"), "A scan takes time."
    )
    workbench.go_to(PLAN, "only then")
    workbench.press("End")
    workbench.type(f" {AT_ONCE}")
    workbench.saved_text(PLAN)
    workbench.expect_squiggle("warning", "at once")
    assert [*map(is_first, editor_model.requests)] == [True, False, True, False]
    assert "[edited] " in editor_model.requests[2].prompt
    expect(workbench.status).to_contain_text("2/50 calls")

    editor_model.reply_with(Hang())
    workbench.type(" So can customers.")
    workbench.saved_text(PLAN)
    running = workbench.page.locator(".statusbar-item", has_text="to review")
    running.click()
    expect(running).to_have_count(0)
    expect(workbench.lens("2 changed lines")).to_be_visible()

    workbench.run_command("Tiebreak: Keep This Workspace Reviewed…")
    workbench.click("is kept reviewed", "Stop")
    expect(workbench.status).not_to_contain_text("calls")
