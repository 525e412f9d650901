"""The main job, on the examples: squiggles, hovers and the three code actions."""

import re

from playwright.sync_api import expect

from tests.support.model_server import example_of

PLAN = "specs/001-attachments/plan.md"
SPEC = "specs/001-attachments/spec.md"
BACKEND_RESEARCH = "specs/001-attachments/research/backend.md"
SYNTHESIS = "literature/synthesis.md"
SECTION = "### Research Conflict Resolution [CDX-TIEBREAKER]"


def plan_once_it_has(workbench, words):
    plan = workbench.saved_edit(PLAN)
    assert words in plan
    return plan


def tiebreaker_section(workbench):
    plan = plan_once_it_has(workbench, SECTION)
    assert plan.index(SECTION) < plan.index("\n## Implementation\n")
    return plan[plan.index(SECTION) : plan.index("\n## Implementation\n")]


def test_a_conflict_is_squiggled_and_its_hover_quotes_both_sides(workbench, illustrate):
    workbench.go_to(PLAN, "Redis")
    workbench.expect_squiggle("warning", "Redis")
    workbench.expect_squiggle("warning", "24 hours")
    workbench.expect_squiggle("warning", "1 minute", present=False)

    hover = workbench.hover(containing="Conflict: ")
    assert re.search(r"Job queue: Redis\s+— plan.md:14", hover)
    assert re.search(r"Do not use Redis.*\s+— backend.md:19", hover)
    assert "· open" in hover
    assert "conflict/stance" in hover
    illustrate("conflict-hover", lambda: workbench.hover(containing="Conflict: "))


def test_an_unsaved_edit_clears_the_squiggle_in_the_other_file(workbench):
    workbench.go_to(SPEC, "15 minutes")
    workbench.expect_squiggle("warning", "15 minutes")

    workbench.go_to(PLAN, "24 hours")
    workbench.press("End", *["Backspace"] * len("24 hours"))
    workbench.type("15 minutes")

    workbench.open(SPEC)
    expect(workbench.editor).to_contain_text("15 minutes")
    workbench.expect_squiggle("warning", "15 minutes", present=False)


def test_a_change_on_disk_to_an_unopened_file_updates_the_plan(workbench):
    workbench.go_to(PLAN, "1 minute")
    workbench.expect_squiggle("warning", "Redis")

    spec = workbench.folder / SPEC
    spec.write_text(spec.read_text().replace("60 seconds", "90 seconds"))
    workbench.expect_squiggle("warning", "1 minute")


def test_a_tension_pairs_hover_shows_both_papers(workbench):
    workbench.go_to(SYNTHESIS, "CP-002")
    workbench.expect_squiggle("info", "CP-002")

    hover = workbench.hover(containing="Satisfaction rose")
    for part in ("trial-a-2021", "field-c-2023", "Satisfaction fell", "table 4", "Figure 3"):
        assert part in hover
    for status in ("contradiction", "unresolved", "pending"):
        assert status in hover.lower()


def test_inserting_a_section_fills_in_the_positions_and_settles_nothing(workbench, model):
    workbench.go_to(PLAN, "24 hours")
    workbench.run_code_action("Insert [CDX-TIEBREAKER] section")
    # The editor takes the focus as it selects the verdict, which would close a list opened sooner.
    expect(workbench.page.locator(".statusbar")).to_contain_text("selected)")

    section = tiebreaker_section(workbench)
    assert "24 hours" in section
    assert "15 minutes" in section
    assert "**Verdict**: [pending" in section
    assert not model.requests
    workbench.go_to(PLAN, "24 hours")
    workbench.expect_squiggle("warning", "24 hours")


def test_escalating_writes_a_record_links_it_and_opens_it(workbench):
    workbench.go_to(BACKEND_RESEARCH, "Redis. At this volume")
    workbench.run_code_action("Escalate as CON-001")

    expect(workbench.active_tab).to_contain_text("CON-001.md")
    record = (workbench.folder / ".pic/conflicts/CON-001.md").read_text()
    assert "**Status**: Open" in record
    assert "Do not use Redis" in record
    plan_once_it_has(workbench, "](../../.pic/conflicts/CON-001.md)")


def test_a_tiebreaker_goes_through_codex_after_consent(workbench, model):
    reason = "A leaked link should stop working soon"

    def prefer_the_shorter_expiry(prompt, schema):
        winner = re.search(r"Position (\w): 15 minutes", prompt)[1]
        return example_of(schema) | {"winner": winner, "reason": reason}

    model.respond = prefer_the_shorter_expiry
    workbench.go_to(PLAN, "24 hours")
    workbench.run_code_action("Request a tiebreaker…")

    consent = workbench.notification("Codex")
    expect(consent).to_contain_text("will send passages")
    assert not model.requests
    consent.get_by_role("button", name="Send").click()

    section = tiebreaker_section(workbench)
    assert f"**Verdict**: Position B (15 minutes). {reason}" in section
    assert [request.path for request in model.requests] == ["/v1/responses"] * 2
