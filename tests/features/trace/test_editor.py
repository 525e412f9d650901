"""Requirements and standing documents, through plain LSP."""

from tests.lsp.editor import eventually

SPEC, TASKS = "specs/001-ferry/spec.md", "specs/001-ferry/tasks.md"
REQUIRED = "- **FR-001**: Sell a ticket.\n- **FR-002**: Print a ticket.\n- **FR-003**: Refund it.\n"
PLANNED = "- [x] T001 Build *selling* (FR-001)\n- [ ] T002 Build the till (FR-001, FR-002)\n"
PRD = "_bmad-output/planning-artifacts/prd.md"
LIVE, DONE = (f"_bmad-output/implementation-artifacts/1-{n}-hold.md" for n in (1, 2))


def codes(editor, path):
    return [each.code for each in editor.showing(path)]


def story(number, status, text):
    return f"# Story 1.{number}: Hold a seat\n\nStatus: {status}\n\n{text}\n"


async def test_a_requirement_lists_its_tasks_and_their_state(editor):
    editor.write(SPEC, REQUIRED)
    editor.write(TASKS, PLANNED)
    editor.open(SPEC)
    editor.open(TASKS)
    for path in (SPEC, TASKS):
        hover = await editor.hover(path, "FR-001")
        assert "is served by 2 tasks, 1 done" in hover
        assert f"[T001]({editor.uri(TASKS)}#L1) (done) Build selling" in hover
        assert f"[T002]({editor.uri(TASKS)}#L2) (open) Build the till" in hover
    assert "No task cites" in await editor.hover(SPEC, "Refund")


async def test_a_prds_requirement_lists_the_stories_under_it(editor):
    editor.write(PRD, "- FR1: Hold a seat.\n")
    editor.write(LIVE, story(1, "review", "Covers FR1."))
    editor.write(DONE, story(2, "done", "Covers FR1."))
    editor.open(PRD)
    assert "is served by 2 tasks, 1 done" in await editor.hover(PRD, "FR1")


async def test_a_changed_requirement_lights_a_task_until_that_is_touched(editor):
    editor.write(SPEC, REQUIRED)
    editor.write(TASKS, PLANNED)
    editor.open(SPEC)
    editor.open(TASKS)
    editor.change(SPEC, REQUIRED.replace("Print a ticket", "Send it by mail"))
    await editor.settle()
    assert codes(editor, TASKS) == ["trace/changed"]
    editor.change(TASKS, PLANNED.replace("the till", "the mailer"))
    await editor.settle()
    assert codes(editor, TASKS) == []


async def test_typing_in_a_standing_document_lights_live_dossiers_only(editor):
    said = "- **Seat hold timeout**: 10 minutes\n"
    editor.write(PRD, said)
    editor.write(LIVE, story(1, "review", said))
    editor.write(DONE, story(2, "done", said))
    editor.open(PRD)
    editor.change(PRD, said.replace("10", "30"))
    await eventually(lambda: codes(editor, LIVE) == codes(editor, PRD) == ["conflict/quantity"])
    assert codes(editor, DONE) == []
    editor.change(PRD, said)
    await editor.settle()
    assert codes(editor, LIVE) == codes(editor, PRD) == []


async def test_an_overlap_comes_and_goes_as_the_later_change_is_typed(editor):
    first, later = (f"openspec/changes/{name}/specs/seats/spec.md" for name in "ab")
    text = "## MODIFIED Requirements\n\n### Requirement: Hold\n\nIt SHALL be long.\n"
    editor.write(first, text)
    editor.write(later, text)
    editor.open(later)
    for typed, expected in (("short", {"trace/overlap"}), ("long", set())):
        editor.change(later, text.replace("long", typed))
        await editor.settle()
        assert {*codes(editor, later)} == {*codes(editor, first)} == expected
