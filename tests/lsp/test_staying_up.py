"""Whatever happens around it, the server goes on, and shows nothing that should be gone."""

import shutil
import sys

import pytest
from lsprotocol import types

from tests.lsp.editor import eventually
from tests.lsp.plans import PLAN, PLAN_TEXT, SPEC, SPEC_TEXT

ALONE = PLAN_TEXT + "\n- **Upload timeout**: 5 seconds\n"
CHECKING = {"checkFolders": True}
BROKEN_RULE = """\
from msgspec.structs import replace
from tiebreak.cli import main
from tiebreak.engine.registry import rules_of
from tiebreak.features.conflicts.feature import FEATURE

rules = rules_of(FEATURE)
rules["conflict/choice"] = replace(rules["conflict/choice"], check=lambda dossier: 1 / 0)
main(["server"])
"""
BROKEN_ANALYSIS = """\
from tiebreak.cli import main
from tiebreak.workspace import workspace

workspace.findings_of = lambda *_: 1 / 0
main(["server"])
"""
BROKEN_TASK = """\
from tiebreak.cli import main
from tiebreak.lsp.handlers import background

async def follow_branches(server):
    raise LookupError("no branch")

background.follow_branches = follow_branches
main(["server"])
"""


def marked(editor):
    """Every URI that has diagnostics."""
    latest = {each.uri: each.diagnostics for each in editor.published}
    return {uri for uri, diagnostics in latest.items() if diagnostics}


async def shows_just(editor, *names):
    await eventually(lambda: marked(editor) == set(map(editor.uri, names)))


@pytest.fixture(autouse=True)
def log(capfd):
    """The server survives a failure by logging it, so every test must look there."""
    yield lambda: capfd.readouterr().err
    assert capfd.readouterr().err == ""


async def test_a_rule_that_raises_is_shown_and_logged_once_and_the_others_go_on(
    unstarted, monkeypatch, log
):
    editor = unstarted
    monkeypatch.setattr("tests.lsp.editor.COMMAND", (sys.executable, "-c", BROKEN_RULE))
    await editor.start()
    editor.open(PLAN)
    for value in ("31 seconds", "32 seconds", "33 seconds"):
        editor.change(PLAN, PLAN_TEXT.replace("30 seconds", value))
        assert await editor.squiggles(PLAN) == ["", value]
    assert editor.showing(PLAN)[0].message.startswith("Incomplete: the rule conflict/choice failed")
    assert log().count("The rule conflict/choice failed") == 1
    assert editor.client.messages == []
    editor.write("tiebreak.toml", '[severity]\n"conflict/choice" = "off"\n')
    editor.report_change("tiebreak.toml")
    assert await editor.squiggles(PLAN) == ["33 seconds"]


@pytest.mark.parametrize("is_open", [True, False])
async def test_an_analysis_that_fails_is_shown(unstarted, monkeypatch, log, is_open):
    editor = unstarted
    monkeypatch.setattr("tests.lsp.editor.COMMAND", (sys.executable, "-c", BROKEN_ANALYSIS))
    await editor.start(options={"checkFolders": not is_open})
    if is_open:
        editor.open(PLAN)
    (shown,) = await eventually(lambda: editor.showing(PLAN))
    assert shown.message.startswith("Incomplete: the analysis failed on specs/001-uploads (Zero")
    assert "ZeroDivisionError" in log()


async def test_an_open_file_beside_a_plan_says_that_it_is_not_checked(editor):
    for name in ("plan.md", "ideas.md", "README.md", "guide/install.md"):
        editor.write(name, "Some words.\n")
        editor.open(name)
    (hint,) = await editor.diagnostics("ideas.md")
    assert hint.severity == types.DiagnosticSeverity.Hint
    assert 'add "/ideas.md" to `include`' in hint.message
    assert marked(editor) == {editor.uri("ideas.md")}
    editor.change("ideas.md", "# Plan: ideas\n")
    await shows_just(editor)


async def test_a_background_task_that_raises_is_shown_and_logged(unstarted, monkeypatch, log):
    editor = unstarted
    monkeypatch.setattr("tests.lsp.editor.COMMAND", (sys.executable, "-c", BROKEN_TASK))
    await editor.start()
    await editor.told("Tiebreak failed: LookupError")
    assert "LookupError: no branch" in log()
    editor.open(PLAN)
    assert "30 seconds" in await editor.squiggles(PLAN)


async def test_odd_uris_are_checked_and_cleared(editor, log):
    names = ("%FF", "100%25", "%zz", "a%23b%3F", "a%0Ab", "a%5Cb", "a/../b", "a//b", "x" * 300)
    for uri in (
        *(f"{editor.uri('plans')}/{name}.md" for name in names),
        f"{editor.uri(SPEC)}/below-a-file/plan.md",
        f"{editor.uri('plans/query.md')}?x=1#top",
        "file:///c%3A/work/plan.md",
        "file://localhost/work/plan.md",
        "file:plan.md",
        "git:/work/plan.md?%7B%22ref%22%3A%22HEAD%22%7D",
        "vscode-notebook-cell:/work/book.ipynb#W1",
        "untitled:a%00b",
        "untitled:..",
        "untitled:",
    ):
        editor.open(uri, ALONE)
        assert {"30 seconds", "5 seconds"} <= {*await editor.squiggles(uri)}, uri
        assert await editor.hover(uri, "30 seconds"), uri
        editor.close(uri)
        await editor.settle()
        assert marked(editor) == set(), uri
    for folder in ("file:///", editor.folder.as_uri(), editor.uri("specs")):
        editor.open(folder, ALONE)
        await editor.settle()
        editor.close(folder)
    assert log() == ""
    editor.open("file://[/no-uri.md", ALONE)
    editor.open(PLAN)
    await shows_just(editor, PLAN, SPEC)
    assert "ValueError" in log()


async def test_a_renamed_or_deleted_file_takes_its_diagnostics_along(editor):
    editor.open(PLAN)
    await shows_just(editor, PLAN, SPEC)

    design = SPEC.replace("spec.md", "design.md")
    (editor.folder / SPEC).rename(editor.folder / design)
    editor.report_change(SPEC)
    await shows_just(editor, PLAN, design)

    (editor.folder / "specs/001-uploads").rename(editor.folder / "specs/002-files")
    plan, design = (name.replace("001-uploads", "002-files") for name in (PLAN, design))
    editor.close(PLAN)
    editor.open(plan)
    await shows_just(editor, plan, design)

    # An editor keeps the tab of a deleted file open.
    shutil.rmtree(editor.folder)
    editor.report_change(plan)
    await shows_just(editor)
    editor.change(plan, ALONE)
    await shows_just(editor, plan)
    editor.close(plan)
    await shows_just(editor)


async def test_a_moved_folder_that_no_watcher_reports_takes_its_diagnostics_along(unstarted):
    editor = unstarted
    await editor.start(options=CHECKING)
    await shows_just(editor, PLAN, SPEC)
    (editor.folder / "specs/001-uploads").rename(editor.folder / "specs/002-files")
    await shows_just(editor, "specs/002-files/plan.md", "specs/002-files/spec.md")


async def test_a_branch_switch_that_changes_500_files_even_mid_scan(unstarted):
    editor = unstarted

    def switch_to(numbers, disagreeing):
        shutil.rmtree(editor.folder / "specs")
        files = {}
        for number in numbers:
            spec = SPEC_TEXT if number in disagreeing else SPEC_TEXT.replace("5", "30")
            files |= {f"{folder(number)}/plan.md": PLAN_TEXT, f"{folder(number)}/spec.md": spec}
        for name, text in files.items():
            editor.write(name, text)
        return files

    def folder(number):
        return f"specs/{number:03}-uploads"

    def both_files(numbers):
        return [f"{folder(number)}/{name}.md" for number in numbers for name in ("plan", "spec")]

    switch_to(range(250), range(250))
    await editor.start(options=CHECKING)
    editor.open(PLAN)
    await eventually(lambda: len(marked(editor)) > 2)
    for name in switch_to(range(100, 350), range(340, 350)):
        editor.report_change(name)
    await shows_just(editor, *both_files(range(340, 350)))


async def test_no_bad_settings_stop_the_checking(editor):
    settings = editor.folder / "tiebreak.toml"
    editor.open(PLAN)
    for written in (
        b"[severity",
        b"records = 'caf\xe9'",
        b"records = '../out'",
        b'records = "a\\u0000b"',
        b"records = '%s'" % (b"x" * 300),
        b"exclude = 'plan.md'",
        b"exclude = ['[z-a]', '!', '\\']",
        b"include = " + b"[" * 5000,
        b"[severity]\n'conflict/quantity' = 3",
        b"[dossiers]\n'' = []",
        b"[vocabulary]\n'' = ['', [], ['(', '']]",
        b"executable = 'sh'",
    ):
        settings.write_bytes(written)
        editor.report_change("tiebreak.toml")
        assert await editor.squiggles(PLAN) == ["30 seconds"], written
    settings.unlink()
    settings.mkdir()
    editor.report_change("tiebreak.toml")
    await editor.told("Is a directory")
    settings.rmdir()

    for sent in (None, 3, [], {"settings": 3}, {"settings": {"backend": [], "review_on_save": 3}}):
        editor.configure(sent)
        saved = types.TextDocumentIdentifier(editor.uri(PLAN))
        editor.client.text_document_did_save(types.DidSaveTextDocumentParams(saved))
        assert await editor.actions(PLAN, "30 seconds"), sent

    settings.write_text("exclude = ['spec.md']")
    editor.report_change("tiebreak.toml")
    await shows_just(editor)


async def test_a_link_out_of_the_project_is_not_read_even_when_open(editor):
    (editor.folder / SPEC).rename(editor.home / "private.md")
    (editor.folder / SPEC).symlink_to(editor.home / "private.md")
    for name in (PLAN, SPEC):
        editor.open(name)
        editor.change(name, editor.text(name) + "\n")
        assert [each.code for each in await editor.diagnostics(SPEC)] == ["file/unreadable"]
        assert await editor.diagnostics(PLAN) == []
