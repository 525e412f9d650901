import pytest
from lsprotocol import types

from tests.lsp.editor import Editor, eventually
from tests.support.repository import PLAN, TASKS, Repository, offer_git, plan, tasks


@pytest.fixture
async def editor(tmp_path):
    """Git is not on its PATH, unless a test asks for `repo`."""
    editor = Editor(tmp_path / "project", tmp_path / "home")
    editor.home.mkdir()
    editor.write(PLAN, plan("scan_log"))
    editor.write(TASKS, tasks())
    await editor.start()
    yield editor
    await editor.stop()


@pytest.fixture
def repo(editor):
    offer_git(editor.home)
    repo = Repository(editor.folder)
    repo.commit()
    return repo


async def shows(editor, count):
    await eventually(lambda: len(editor.showing(TASKS)) == count)


async def test_an_edit_lights_the_other_lines_and_undo_puts_them_out(editor):
    editor.open(PLAN)
    editor.change(PLAN, plan("scan_events"))
    assert await editor.squiggles(TASKS) == ["scan_log", "scan_log"]
    first = editor.showing(TASKS)[0]
    assert first.message == "Still scan_log here, but renamed to scan_events in plan.md:3"
    assert first.related_information[0].location.uri == editor.uri(PLAN)
    editor.change(PLAN, plan("scan_log"))
    assert await editor.diagnostics(TASKS) == []


async def test_update_this_one_and_then_the_rest(editor):
    editor.open(PLAN)
    editor.open(TASKS)
    editor.change(PLAN, plan("scan_events"))
    everywhere, here, *_ = await editor.actions(TASKS, "scan_log` nightly")
    assert everywhere.title == "Update all 2 to scan_events"
    assert here.title == "Update this one to scan_events"
    assert editor.apply(here.edit)
    assert editor.text(TASKS) == tasks("scan_log", "scan_events")
    rest, *_ = await editor.actions(PLAN, "scan_events")
    assert rest.title == "Update tasks.md:3 to scan_events"
    assert editor.apply(rest.edit)
    assert await editor.diagnostics(TASKS) == []


async def test_a_file_rewritten_on_disk_twice(editor):
    editor.open(TASKS)
    await editor.settle()
    editor.write(PLAN, plan("scan_rows"))
    editor.report_change(PLAN)
    assert await editor.squiggles(TASKS) == ["scan_log", "scan_log"]
    editor.change(TASKS, tasks("scan_rows", "scan_rows"))
    assert await editor.squiggles(TASKS) == []
    editor.write(PLAN, plan("scan_events"))
    editor.report_change(PLAN)
    assert await editor.squiggles(TASKS) == ["scan_rows", "scan_rows"]


async def test_the_branch_counts_until_another_is_checked_out(editor, repo):
    repo.git("switch", "--create", "rename")
    repo.commit({PLAN: plan("scan_events")})
    editor.open(TASKS)
    await shows(editor, 2)
    repo.git("switch", "--create", "other", "main")
    repo.commit({"notes.txt": ""})
    editor.report_change(PLAN)
    await shows(editor, 0)


async def test_a_checkout_is_no_edit(editor, repo):
    repo.git("branch", "rename")
    repo.commit({PLAN: plan("scan_rows"), TASKS: tasks("scan_events")})
    repo.git("switch", "rename")
    repo.commit({PLAN: plan("scan_events"), TASKS: tasks("scan_events")})
    editor.open(TASKS)
    await shows(editor, 1)
    repo.git("switch", "main")
    editor.report_change(PLAN)
    await shows(editor, 0)


async def test_a_commit_ends_no_finding(editor, repo):
    editor.open(TASKS)
    await editor.settle()
    repo.commit({PLAN: plan("scan_events")})
    editor.report_change(PLAN)
    await shows(editor, 2)
    repo.commit({"notes.txt": ""})
    editor.report_change(PLAN)
    assert await editor.squiggles(TASKS) == ["scan_log", "scan_log"]


@pytest.mark.parametrize(
    ("title", "left"),
    [("Not a conflict on this line…", 1), ("Not a conflict on any of these 2 lines…", 0)],
)
async def test_one_line_is_dismissed_or_all_of_them(editor, title, left):
    editor.open(PLAN)
    editor.open(TASKS)
    editor.change(PLAN, plan("scan_events"))
    await editor.run(TASKS, "scan_log", title)
    assert (await editor.squiggles(TASKS)).count("scan_log") == left


async def test_the_lens_leads_with_the_update_and_the_preview_leaves_the_doubtful(tmp_path):
    editor = Editor(tmp_path / "project", tmp_path)
    line, other = "The API listens on port 8080.\n", "\nJenkins is on port 8080.\n"
    editor.write(PLAN, line)
    editor.write(TASKS, line + other)
    await editor.start(previews=True)
    editor.open(PLAN)
    editor.change(PLAN, line.replace("8080", "3000"))
    title = "Update tasks.md:1 to 3000 (leaves 1 place for you to check)"
    offered = [each.title for each in await editor.actions(PLAN, "3000")]
    assert [each for each in offered if each.startswith(("Update", "Use"))] == [title]
    params = types.CodeLensParams(types.TextDocumentIdentifier(editor.uri(PLAN)))
    lenses = [each.command for each in await editor.client.text_document_code_lens_async(params)]
    first = next(index for index, each in enumerate(lenses) if "conflict:" in each.title)
    assert lenses[first + 1].title == title
    await editor.execute(lenses[first + 1])
    await editor.stop()
    (edit,) = editor.edits
    asked = [edit.change_annotations[e.annotation_id] for e in edit.document_changes[0].edits]
    assert [each.needs_confirmation for each in asked] == [False, True]
    assert editor.text(TASKS) == line.replace("8080", "3000") + other
