"""The README's animation: an edit, its update, and the finding of the examples' stored review."""

from playwright.sync_api import expect

from tests.support.marked import write

PLAN = "specs/009-exports/plan.md"
TEXT = """# Plan: Ticket Exports

- **Export timeout**: 30 seconds

## Design

An export times out after 30 seconds, and the agent is told.
The progress bar refreshes every 30 seconds.

```python
EXPORT_TIMEOUT_MS = 30_000
```

## Tasks

- [ ] T001 Enforce the 30-second export timeout
"""
REVIEWED = "reviewed/specs/002-auto-close/plan.md"


def test_an_edit_is_followed_and_a_stored_review_is_shown(workbench, film):
    write(workbench.folder, {PLAN: TEXT})
    workbench.go_to(PLAN, "30 seconds")
    expect(workbench.lens("Review with a model")).to_be_visible()
    film(2, "Change a value in one place")
    workbench.press("Home", "End", *["ArrowLeft"] * len(" seconds"), *["Shift+ArrowLeft"] * 2)
    film(1)
    workbench.type("45")
    update = workbench.lens("Update all 3 to 45 seconds").first
    expect(update).to_be_visible()
    workbench.expect_squiggle("warning", "30_000")
    film(3, "The lines that still have the old value light up")
    update.hover()
    film(1.5, "One click updates them")
    update.click()
    workbench.expect_squiggle("warning", "30", present=False)
    expect(update).to_have_count(0)
    film(3, "Each keeps its own form, and the progress bar is left alone")
    workbench.expect_text(PLAN, TEXT.replace("30", "45").replace("every 45", "every 30"))

    workbench.go_to(REVIEWED, "The job closes")
    workbench.expect_squiggle("warning", "closes every open ticket")
    workbench.catch_up()
    film(2, "A model's review finds what no rule can see")
    assert "MUST stay open" in workbench.hover(containing="A second reading confirmed it")
    film(7)
