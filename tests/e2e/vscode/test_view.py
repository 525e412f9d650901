"""The Conflicts view, the status item, code lenses and a rule's explanation."""

import re

from playwright.sync_api import expect

from tests.e2e.vscode.workbench import eventually

PLAN = "specs/001-attachments/plan.md"
REPORT = "specs/001-attachments/research/backend.md"
EXPIRY = "Download link expiry"


def show_view(workbench):
    workbench.status.click()
    workbench.page.mouse.move(0, 0)  # or its tooltip would come to cover the last rows
    wait_until_drawn(workbench)


def wait_until_drawn(workbench):
    """VS Code shows the old rows while it fetches new ones, and their buttons do nothing.

    They may read the same, so a dossier that comes and goes tells them apart.
    """
    workbench.settle()
    passing = "specs/000-passing/plan.md"
    write(workbench, passing, "# Plan\n\nThe depot opens at dawn.\n")
    expect(row(workbench, "000-passing")).to_be_visible()
    (workbench.folder / passing).unlink()
    expect(row(workbench, "000-passing")).to_have_count(0)


def row(workbench, words):
    return workbench.rows.filter(has_text=words).first


def click_inline(workbench, words, title):
    """As one event, since a click is lost if the rows are drawn again while the button is down."""
    wait_until_drawn(workbench)
    row(workbench, words).locator(f'.action-label[aria-label^="{title}"]').dispatch_event("click")


def unfold(workbench, words):
    row(workbench, words).locator(".monaco-tl-twistie").dispatch_event("click")
    expect(row(workbench, words)).to_have_attribute("aria-expanded", "true")


def write(workbench, path, text):
    file = workbench.folder / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def add_dossier(workbench, folder, label="Retry limit"):
    write(workbench, f"{folder}/plan.md", f"# Plan\n\n- **{label}**: 3 seconds\n")
    write(workbench, f"{folder}/spec.md", f"# Spec\n\n- **{label}**: 9 seconds\n")


def test_a_conflict_is_escalated_and_decided_from_the_view(workbench, illustrate):
    workbench.open("README.md")
    expect(workbench.status).to_contain_text(re.compile(r"Tiebreak\s+[1-9].*codex"))
    show_view(workbench)
    row(workbench, EXPIRY).click()
    expect(workbench.active_tab).to_contain_text("plan.md")
    expect(workbench.page.locator(".statusbar")).to_contain_text("(8 selected)")

    click_inline(workbench, EXPIRY, "Escalate")
    expect(workbench.active_tab).to_contain_text("CON-001.md")
    expect(row(workbench, "Escalated")).to_be_visible()
    workbench.go_to(PLAN, "Redis")
    expect(workbench.lens("Decide in CON-001")).to_be_visible()
    workbench.run_command("Notifications: Clear All Notifications")
    illustrate("conflicts-view", row(workbench, "Job queue").hover, side_bar=150)

    click_inline(workbench, "CON-001", "Decide…")
    workbench.page.locator(".quick-input-widget").get_by_text("for 15 minutes").click()
    workbench.answer("Why?", "Links leak")
    expect(row(workbench, "Decided")).to_be_visible()
    record = workbench.folder / ".pic/conflicts/CON-001.md"

    def saved():
        assert "Links leak" in record.read_text()

    eventually(saved)


def test_a_finished_dossier_stays_out_of_problems_until_it_is_opened(workbench):
    workbench.open("README.md")
    add_dossier(workbench, "specs/002-over")
    write(workbench, "specs/002-over/tasks.md", "# Tasks\n\n- [x] T001 Build it\n")
    add_dossier(workbench, "specs/003-live", "Poll interval")
    workbench.run_command("View: Focus Problems")
    problems = workbench.page.locator(".markers-panel")
    problems_filter = workbench.page.locator(".part.panel .viewpane-filter input")
    problems_filter.fill("9 seconds")
    expect(problems).to_contain_text("Poll interval")
    show_view(workbench)
    unfold(workbench, "Finished")
    expect(problems).not_to_contain_text("Retry limit")

    row(workbench, "002-over").click()
    expect(problems).to_contain_text("Retry limit")
    problems_filter.fill("")


def test_a_lens_shows_both_sides_and_its_setting_applies_at_once(
    workbench, code_server, illustrate
):
    workbench.open(PLAN)
    workbench.lens(f"Open conflict: {EXPIRY}").click()
    tabs = workbench.page.locator(".editor-group-container .tab.active")
    expect(tabs).to_contain_text(["plan.md", "spec.md"])
    expect(workbench.page.locator(".editor-instance").last).to_contain_text("15 minutes")
    illustrate("both-sides")

    code_server.configure({"tiebreak.codeLens": False})
    expect(workbench.page.locator(".codelens-decoration a")).to_have_count(0)


def test_the_palette_shows_both_sides_at_the_cursor(workbench):
    workbench.go_to(PLAN, "Job queue")
    workbench.expect_squiggle("warning", "Redis")
    workbench.run_command("Tiebreak: Show Both Sides")
    tabs = workbench.page.locator(".editor-group-container .tab.active")
    expect(tabs).to_contain_text(["plan.md", "backend.md"])


def test_the_palette_acts_on_the_conflict_at_the_cursor(workbench):
    workbench.go_to(PLAN, "Summary")
    workbench.expect_squiggle("warning", "24 hours")
    workbench.run_command("Tiebreak: Dismiss a Finding…")
    workbench.notification("Put the cursor on the finding")

    workbench.go_to(PLAN, EXPIRY)
    workbench.run_command("Tiebreak: Escalate as a Record")
    expect(workbench.active_tab).to_contain_text("CON-001.md")
    workbench.expect_squiggle("info", "Open")
    workbench.run_command("Tiebreak: Decide This Record…")
    workbench.page.locator(".quick-input-widget").get_by_text("for 15 minutes").click()
    workbench.answer("Why?", "Links leak")
    workbench.notification("CON-001 is decided")


def test_the_palette_reviews_compares_mediates_and_synthesizes(workbench):
    write(workbench, "tiebreak.toml", "allow_models = false\n")
    workbench.open(REPORT)
    workbench.expect_squiggle("warning", "Redis")
    for title in ("Review with a Model", "Request a Tiebreaker Between This Folder's Reports"):
        workbench.run_command(f"Tiebreak: {title}")
        workbench.notification("allow_models")
        workbench.press("F7")
        expect(workbench.notifications).to_have_count(0)

    workbench.run_command("Tiebreak: Mediate This Report…")
    workbench.notification("against which report").get_by_role("button", name="clients.md").click()
    workbench.notification("be evaluated").locator(".monaco-button").first.click()
    expect(workbench.editor).to_contain_text("Mediated Conclusion")
    workbench.run_command("Tiebreak: Revise This Conclusion…")
    workbench.answer("reconsider", "Weigh the cost too")
    workbench.notification("allow_models")

    workbench.open(REPORT)
    workbench.run_command("Tiebreak: Synthesize This Folder's Reports")
    expect(workbench.active_tab).to_contain_text("synthesis.md")


def test_a_pair_is_confirmed_from_its_row(workbench):
    workbench.open("README.md")
    show_view(workbench)
    expect(row(workbench, "CP-002")).to_contain_text("unresolved")
    click_inline(workbench, "CP-002", "Confirm")
    expect(row(workbench, "CP-002")).to_contain_text("confirmed")
    # VS Code gives the unsaved file a tab a moment later.
    expect(workbench.page.locator(".tab.dirty")).to_contain_text("synthesis.md")


def test_a_button_whose_row_is_gone_says_so(workbench):
    workbench.press("F9")
    workbench.notification("The list changed as you clicked")


def test_a_diagnostics_code_opens_its_rules_explanation(workbench):
    workbench.go_to(PLAN, "24 hours")
    workbench.hover(containing="conflict/quantity")
    workbench.page.locator(
        ".monaco-hover:not(.workbench-hover):visible a", has_text="conflict/quantity"
    ).click()
    expect(workbench.editor).to_contain_text("One subject has two values.")


def test_a_documents_words_stay_words(workbench):
    add_dossier(workbench, "specs/000-$(bug) [a](command:x)", "Retry $(bug) limit")
    show_view(workbench)
    expect(row(workbench, "000-")).to_contain_text("000-$(bug) [a](command:x)")
    row(workbench, "000-").hover()
    tooltip = workbench.page.locator(".workbench-hover")
    expect(tooltip).to_contain_text("000-$(bug) [a](command:x)")
    expect(tooltip.locator("a, .codicon")).to_have_count(0)

    row(workbench, "Retry").click()
    expect(workbench.lens("Open conflict")).to_have_text("Open conflict: Retry $(bug) limit")


def test_the_built_in_markdown_support_still_answers(workbench):
    workbench.go_to(PLAN, "spec.md)")
    workbench.expect_squiggle("warning", "Redis")
    workbench.press("Control+Shift+o")
    symbols = workbench.page.locator(".quick-input-widget .monaco-list-row")
    expect(symbols.filter(has_text="Technical Context")).to_have_count(1)
    workbench.press("Escape")
    workbench.run_command("Open Link")
    expect(workbench.active_tab).to_contain_text("spec.md")
