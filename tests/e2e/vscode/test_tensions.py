"""A scholar reads a pair, and confirms it."""

from playwright.sync_api import expect

REPORT = "literature/synthesis.md"


def test_a_pair_is_hovered_and_confirmed(workbench, illustrate):
    before = (workbench.folder / REPORT).read_text()

    def hover_on(words, containing):
        workbench.go_to(REPORT, words)
        return workbench.hover(containing=containing)

    hover = hover_on("CP-001", "Handling time per ticket")
    assert "Suggestions cut handling time by 14%.\tHandling time did not change" in hover
    assert "The two results on speed come from different people." in hover
    illustrate("tension-hover", lambda: hover_on("b_evidence_pointer", "Handling time per ticket"))

    hover_on("CP-002", "Confirmation: pending")
    workbench.expect_squiggle("info", "CP-002")
    workbench.run_code_action("Confirm CP-002")
    workbench.expect_unsaved(REPORT)
    hover = hover_on("CP-002", "Confirmation: confirmed")
    assert "Satisfaction fell" in hover
    assert (workbench.folder / REPORT).read_text() == before
    assert workbench.saved_edit(REPORT) == before.replace('"pending"', '"confirmed"', 1)


def test_an_inventory_is_begun_at_the_cursor_and_pairs_are_typed(workbench, tmp_path):
    path = "literature/headache.md"
    (workbench.folder / path).write_text(
        "# Exercise: a literature review\n\n## Tension-type headache\n\n"
        "It helped [@ali2020], or did not [@berg2022].\n\n## Discussion\n\nThe doses differ.\n"
    )
    suggestions = workbench.page.locator(".suggest-widget .monaco-list-row.focused")

    def complete(typed, label):
        workbench.type(typed)
        workbench.press("Escape", "Control+Space")
        expect(suggestions).to_contain_text(label)
        workbench.page.screenshot(path=tmp_path / f"{label}.png")
        workbench.press("Enter")

    workbench.go_to(path, "The doses")
    workbench.run_command("Tiebreak: Insert a Tension Inventory")
    workbench.notification("Added an empty inventory")
    workbench.run_command("Tiebreak: Add a Pair of Papers")
    workbench.notification("Added CP-001")
    expect(workbench.page.locator(".statusbar")).to_contain_text("Ln 14, Col 15")
    complete("al", "ali2020")

    workbench.press(*["ArrowDown"] * 10, "End", "Enter")
    complete("tens", "tension-pair")
    workbench.type("berg2022")
    workbench.page.screenshot(path=tmp_path / "snippet.png")
    workbench.press("Escape", "Escape")
    text = workbench.saved_text(path)
    assert "The doses differ.\n\n```yaml\ncross_paper_tensions:\n" in text
    assert '  - pair_id: CP-001\n    paper_a: "ali2020"\n' in text
    assert '"pending"\n  - pair_id: CP-002\n    paper_a: "berg2022"\n    paper_b: ""\n' in text
