from types import SimpleNamespace

import pytest
from lsprotocol import types
from msgspec.structs import replace

from tests.lsp.editor import eventually
from tests.lsp.plans import PLAN, PLAN_TEXT, SPEC, SPEC_TEXT, SYNTHESIS
from tiebreak.findings import State
from tiebreak.lsp.diagnostics import Publisher
from tiebreak.session.buffers import Buffer
from tiebreak.session.project import Project

AGREEING_PLAN = PLAN_TEXT.replace("30 seconds", "5 seconds")
AGREEING_SPEC = SPEC_TEXT.replace("5 seconds", "30 seconds")
ALONE = PLAN_TEXT + "\n- **Upload timeout**: 5 seconds\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
async def test_each_side_is_marked_exactly_and_lists_the_other(unstarted, encoding):
    editor = unstarted
    editor.write(SPEC, "\ufeff- **😀 Upload timeout**: 5 seconds\r\n")
    await editor.start(encoding)
    for text in (
        PLAN_TEXT,
        PLAN_TEXT.replace("\n", "\r\n"),
        PLAN_TEXT.replace("\n", "\r"),
        PLAN_TEXT.replace("Plan: ", "Plan:\u2028\x0c"),
        "\ufeff- **🚀🚀 Upload timeout**: 30 seconds",
    ):
        editor.open(PLAN, text)
        assert await editor.squiggles(PLAN) == ["30 seconds"]
        assert await editor.squiggles(SPEC) == ["5 seconds"]
        (here,), (there,) = editor.showing(PLAN), editor.showing(SPEC)
        assert (here.code, here.severity) == ("conflict/quantity", 2)
        assert "spec.md:1" in here.message
        assert "plan.md:" in there.message
        (related,) = here.related_information
        assert related.location == types.Location(editor.uri(SPEC), there.range)
        assert await editor.hover(PLAN, "30 seconds")
        assert await editor.hover(PLAN, " 30 seconds") is None
        editor.close(PLAN)


async def test_unsaved_text_counts_until_it_is_closed(editor):
    editor.open(SPEC)
    editor.open(PLAN, AGREEING_PLAN)
    assert await editor.squiggles(SPEC) == []
    editor.change(PLAN, PLAN_TEXT)
    assert await editor.squiggles(SPEC) == ["5 seconds"]
    editor.change(PLAN, AGREEING_PLAN)
    assert await editor.squiggles(SPEC) == await editor.squiggles(PLAN) == []
    editor.close(PLAN)
    assert await editor.squiggles(SPEC) == ["5 seconds"]
    editor.close(SPEC)
    assert await editor.squiggles(SPEC) == await editor.squiggles(PLAN) == []


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 20), ("utf-16", 18), ("utf-32", 17)])
async def test_a_keystroke_lands_where_the_editor_put_it(unstarted, encoding, column):
    editor = unstarted
    await editor.start(encoding)
    editor.open(PLAN, "# Plan\u2028\r\n- 😀 **Timeout**: 5 seconds\r\n- **Timeout**: 5 seconds")
    assert await editor.diagnostics(PLAN) == []
    editor.type(PLAN, 1, column, "1")
    first, *_ = await editor.diagnostics(PLAN)
    assert "15 seconds here but 5 seconds" in first.message


async def test_related_information_stops_at_ten(editor):
    items = "".join(f"- **Upload timeout**: {n} seconds\n" for n in range(11, 25))
    editor.open("untitled:Untitled-1", f"# Plan\n\n{items}")
    diagnostics = await editor.diagnostics("untitled:Untitled-1")
    assert [len(each.related_information) for each in diagnostics] == [10] * 14


def test_an_unchanged_finding_is_measured_again_when_its_line_changes(tmp_path):
    sent = []
    publisher = Publisher(SimpleNamespace(notify_plain=lambda _, params: sent.append(params)))
    project, findings = Project(tmp_path, "utf-16", pytest.fail), []
    for mark in "→😀":
        text = f"# Plan\n\n- {mark} **Timeout**: 30 seconds\n- **Timeout**: 5 seconds\n"
        project.put("plan.md", Buffer(project.uri_of("plan.md"), 1, text))
        publisher.publish(project, project.refresh())
        findings += project.findings_in("plan.md")
    assert findings[0].locations == findings[1].locations
    assert [each["diagnostics"][0]["range"]["start"]["character"] for each in sent] == [17, 18]


def test_a_dismissed_conflict_is_hidden(tmp_path):
    project = Project(tmp_path, "utf-16", pytest.fail)
    project.put("plan.md", Buffer(project.uri_of("plan.md"), 1, ALONE))
    project.refresh()
    (finding,) = project.findings_in("plan.md")
    ((layout, analysis),) = project.analyses.items()
    dismissed = replace(finding, state=State.DISMISSED)
    project.analyses[layout] = replace(analysis, findings=(dismissed,))
    assert project.findings_in("plan.md") == []


async def test_only_an_unresolved_pair_gets_an_info(editor):
    editor.open("synthesis.md", SYNTHESIS.replace("\n", "\r\n"))
    assert [
        (each.code, editor.words("synthesis.md", each.range))
        for each in await editor.diagnostics("synthesis.md")
        if each.severity == types.DiagnosticSeverity.Information
    ] == [("tension/unresolved", "CP-002")]


async def test_superseded_edits_are_dropped(editor):
    editor.open(PLAN)
    for number in range(100, 300):
        editor.change(PLAN, PLAN_TEXT.replace("30", str(number)))
    assert await editor.squiggles(PLAN) == ["299 seconds"]
    versions = [each.version for each in editor.published if each.uri == editor.uri(PLAN)]
    assert versions[-1] == 201
    assert len(versions) < 201


async def test_a_watched_change_on_disk_counts_at_once(editor):
    (registration,) = await eventually(lambda: editor.registrations)
    patterns = {watcher["globPattern"] for watcher in registration.register_options["watchers"]}
    assert {"**/*.md", "**/tiebreak.toml", "**/.pic/**", "**/.git/HEAD"} <= patterns
    editor.open(PLAN)
    assert await editor.squiggles(PLAN) == ["30 seconds"]

    editor.write(SPEC, AGREEING_SPEC)
    editor.report_change(SPEC)
    assert await editor.squiggles(PLAN) == []

    design = "specs/001-uploads/design.md"
    editor.write(design, SPEC_TEXT)
    editor.report_change(design)
    assert await editor.squiggles(design) == ["5 seconds"]

    (editor.folder / design).unlink()
    editor.report_change(design)
    assert await editor.diagnostics(design) == await editor.diagnostics(PLAN) == []


async def test_a_change_on_disk_is_noticed_with_no_watchers(unstarted):
    editor = unstarted
    await editor.start(capable=False)
    editor.open(PLAN)
    assert await editor.squiggles(PLAN) == ["30 seconds"]
    editor.write(SPEC, AGREEING_SPEC)
    await eventually(lambda: not editor.showing(PLAN))
    design = "specs/001-uploads/design.md"
    editor.write(design, SPEC_TEXT)
    await eventually(lambda: editor.showing(design) and editor.showing(PLAN))
    assert editor.registrations == []


async def test_bad_settings_are_reported_once_and_good_ones_apply(editor):
    editor.write("tiebreak.toml", "exclud = []\n")
    editor.open(PLAN)
    for _ in range(2):
        editor.report_change("tiebreak.toml")
        assert await editor.squiggles(PLAN) == ["30 seconds"]
    (shown,) = editor.client.messages
    assert "tiebreak.toml: unknown key `exclud`" in shown.message

    editor.write("tiebreak.toml", '[severity]\n"conflict/quantity" = "error"\n')
    editor.report_change("tiebreak.toml")
    assert [each.severity for each in await editor.diagnostics(PLAN)] == [1]


async def test_folders_are_separate_and_may_be_added(unstarted):
    editor = unstarted
    (editor.folder / ".git").rmdir()
    for name, text in {"a/plan.md": PLAN_TEXT, "b/research/notes.md": SPEC_TEXT}.items():
        editor.write(name, text)
    editor.write("b/plan.md", PLAN_TEXT)
    await editor.start(folders=[editor.folder / "a"])
    editor.open("a/plan.md")
    editor.open("b/research/notes.md")
    assert await editor.squiggles("b/plan.md") == []

    added = [types.WorkspaceFolder(editor.uri("b"), "b")]
    editor.client.workspace_did_change_workspace_folders(
        types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(added, []))
    )
    assert await editor.squiggles("b/plan.md") == ["30 seconds"]
    assert await editor.squiggles("a/plan.md") == []


async def test_documents_with_no_folder_or_no_file_are_checked(unstarted):
    editor = unstarted
    await editor.start(folders=[])
    own_spelling = editor.uri("plan.md").replace("plan.md", "%70lan.md")
    loose = (editor.home / "plan.md").as_uri()
    for uri in (loose, own_spelling, "untitled:Untitled-1", "file:///a%00/plan.md", "odd://host/"):
        editor.open(uri, ALONE)
        assert await editor.squiggles(uri) == ["30 seconds", "5 seconds"], uri
        editor.close(uri)
        assert await editor.diagnostics(uri) == []
    editor.open("README.md", ALONE)
    assert await editor.diagnostics("README.md") == []
