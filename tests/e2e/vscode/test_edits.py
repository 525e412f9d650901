"""Change it once: rename, the update with its preview and undo, and aligning a model's finding."""

import json

from playwright.sync_api import expect

from tests.features.review.plans import DELETED, KEPT, conflict, finding, side
from tests.support.command_line import run
from tests.support.marked import write

PLAN, SPEC = "specs/009-kiosk/plan.md", "specs/009-kiosk/spec.md"


def preview_of(workbench):
    panel = workbench.page.locator(".bulk-edit-panel")
    expect(panel).to_be_visible()
    return panel


def box_of(preview, words):
    return preview.locator(".monaco-list-row", has_text=words).last.locator("input[type=checkbox]")


def test_renaming_a_subject_takes_its_spellings_and_the_links_to_its_heading(workbench):
    plan = "# Plan\n\n- **Cache TTL**: 5 minutes\n\nSee [why](spec.md#the-cache-ttl).\n"
    spec = "# Spec\n\n## The cache TTL\n\nSet `CACHE_TTL=300`.\n"
    write(workbench.folder, {PLAN: plan, SPEC: spec})
    workbench.go_to(PLAN, "Cache TTL")
    workbench.hover(containing="is given as")
    workbench.press("Escape", "F2")
    box = workbench.page.locator(".rename-box input")
    expect(box).to_have_value("Cache TTL")
    box.fill("Cache lifetime")
    workbench.press("Enter")
    expect(workbench.editor).to_contain_text("lifetime")
    workbench.expect_text(PLAN, plan.replace("TTL", "lifetime").replace("ttl", "lifetime"))
    workbench.expect_text(SPEC, spec.replace("_TTL", "_LIFETIME").replace("TTL", "lifetime"))


def test_a_value_is_updated_through_the_preview_and_one_undo_takes_it_back(workbench):
    plan = "# Plan\n\nThe API listens on port 8080\n\nCheck that the API listens on port 8080.\n"
    spec = "# Spec\n\nVerify that the API listens on port 8080.\n\nJenkins is on port 8080.\n"
    write(workbench.folder, {PLAN: plan, SPEC: spec})
    workbench.go_to(PLAN, "8080")
    expect(workbench.lens("Review with a model")).to_be_visible()
    workbench.press("End", *["Backspace"] * 4)
    workbench.type("3000")
    workbench.lens("Update all 2 to 3000 (leaves 1 place for you to check)").first.click()

    preview = preview_of(workbench)
    expect(box_of(preview, "API listens")).to_be_checked()
    expect(box_of(preview, "Jenkins")).not_to_be_checked()
    preview.get_by_role("button", name="Apply").click()
    workbench.expect_text(SPEC, spec.replace("8080", "3000", 1))
    workbench.expect_text(PLAN, plan.replace("8080", "3000"))

    workbench.press("Control+z")
    workbench.expect_text(PLAN, plan.replace("8080", "3000", 1))
    workbench.expect_text(SPEC, spec)


def test_a_models_finding_is_aligned_once_its_rewrite_is_ticked(workbench, editor_model):
    plan = f"# Plan\n\n{DELETED}\n"
    write(workbench.folder, {PLAN: plan, SPEC: f"# Spec\n\n{KEPT}\n"})
    found = conflict(side(SPEC, KEPT, "is kept"), side(PLAN, DELETED, "deletes the partial file"))
    run(workbench.folder, "review", PLAN, "--answer", "-", stdin=json.dumps(finding(found)))
    change = {"passage": 1, "old": "worker deletes", "new": "worker keeps"}
    editor_model.respond = lambda _prompt, _schema: {"changes": [change]}

    workbench.go_to(SPEC, "failed upload")
    workbench.run_code_action("Reword the other passages")
    workbench.click("will send passages", "Send")
    preview = preview_of(workbench)
    expect(box_of(preview, "keeps")).not_to_be_checked()
    box_of(preview, "keeps").click()
    preview.get_by_role("button", name="Apply").click()
    workbench.expect_text(PLAN, plan.replace("deletes", "keeps"))
