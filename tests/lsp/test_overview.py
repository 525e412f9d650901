"""Dossiers that are not open, the Conflicts view's rows, and the status."""

import pytest
from lsprotocol import types

from tests.features.decisions.desk import DECIDE, ESCALATE, Desk
from tests.features.tensions.reports import report, resolved_at
from tests.lsp.editor import eventually
from tests.lsp.plans import PLAN, PLAN_TEXT, SPEC, SPEC_TEXT, SYNTHESIS
from tiebreak.lsp.tree import dossier_node
from tiebreak.session.project import Project

OPTIONS = {"checkFolders": True, "overview": True}


def plain(value):
    if hasattr(value, "_asdict"):
        return {key: plain(each) for key, each in value._asdict().items()}
    return [*map(plain, value)] if isinstance(value, list) else value


def flattened(rows, trail=()):
    for row in rows:
        yield " > ".join((*trail, row["label"])), row
        yield from flattened(row["children"], (*trail, row["label"]))


class View:
    def __init__(self, editor):
        self.editor, self.latest = editor, {"rows": [], "isChecking": True}

        @editor.client.feature("tiebreak/overview")
        def receive(params):
            self.latest = plain(params)

    @property
    def rows(self):
        return dict(flattened(self.latest["rows"]))

    async def start(self, **arguments):
        await self.editor.start(**{"options": OPTIONS} | arguments)
        await eventually(lambda: not self.latest["isChecking"])

    async def row(self, trail):
        return await eventually(lambda: self.rows.get(trail))

    async def run(self, trail, title):
        commands = (await self.row(trail))["commands"]
        (command,) = [each for each in commands if each["title"].startswith(title)]
        await self.editor.execute(types.Command(**command))


@pytest.fixture
def view(unstarted):
    return View(unstarted)


def add_dossier(editor, folder, tasks=None):
    editor.write(f"{folder}/plan.md", PLAN_TEXT)
    editor.write(f"{folder}/spec.md", SPEC_TEXT)
    if tasks:
        editor.write(f"{folder}/tasks.md", f"# Tasks\n\n{tasks}")


async def test_live_dossiers_are_checked_unopened_and_finished_ones_only_once_opened(view):
    editor = view.editor
    add_dossier(editor, "specs/002-ticked", "- [x] T001 Build it\n- [x] T002 Ship it\n")
    add_dossier(editor, "specs/003-begun", "- [x] T001 Build it\n- [ ] T002 Ship it\n")
    add_dossier(editor, "openspec/changes/archive/2025-01-01-old")
    await view.start()

    with_problems = {each.uri for each in editor.published if each.diagnostics}
    live = (PLAN, SPEC, "specs/003-begun/plan.md", "specs/003-begun/spec.md")
    assert with_problems == set(map(editor.uri, live))
    assert [row["label"] for row in view.latest["rows"]] == ["001-uploads", "003-begun", "Finished"]
    assert {"Finished > 002-ticked", "Finished > 2025-01-01-old"} < view.rows.keys()

    editor.open("specs/002-ticked/tasks.md")
    assert await editor.squiggles("specs/002-ticked/plan.md") == ["30 seconds"]
    await view.row("002-ticked > Open")
    editor.close("specs/002-ticked/tasks.md")
    await view.row("Finished > 002-ticked")
    assert editor.showing("specs/002-ticked/plan.md") == []


async def test_a_shared_file_does_not_wake_a_finished_dossier(unstarted):
    editor = unstarted
    add_dossier(editor, "specs/002-ticked", "- [x] T001 Build it\n")
    editor.write(".specify/memory/constitution.md", "# Rules\n\n**Upload timeout**: 9 seconds\n")
    await editor.start()
    editor.open(".specify/memory/constitution.md")
    await eventually(lambda: editor.showing(PLAN))
    assert await editor.squiggles(PLAN) == ["30 seconds"]
    assert await editor.squiggles("specs/002-ticked/plan.md") == []


def kinds(view):
    return [each["kind"] for dossier in view.latest["rows"] for each in dossier["children"]]


async def test_problems_follow_the_editors_text_then_the_disk_then_the_setting(view):
    editor = view.editor
    await view.start()
    editor.open(PLAN, PLAN_TEXT.replace("30 seconds", "5 seconds"))
    await eventually(lambda: not editor.showing(SPEC) and kinds(view) == ["unread"])
    editor.close(PLAN)
    await eventually(lambda: len(editor.showing(SPEC)) == 1 and kinds(view) != ["unread"])

    editor.write(SPEC, SPEC_TEXT.replace("5 seconds", "9 seconds"))
    editor.report_change(SPEC)
    await eventually(lambda: any("9 seconds" in each.message for each in editor.showing(PLAN)))

    editor.configure({"checkFolders": False})
    await eventually(lambda: not editor.showing(PLAN) and not view.rows)


async def test_a_conflict_moves_through_the_states_by_its_rows_commands(view):
    editor = view.editor
    await view.start()
    conflict = await view.row("001-uploads > Open > Upload timeout")
    assert (conflict["description"], conflict["waiting"]) == ("30 seconds against 5 seconds", True)
    sides = [(row["label"], row["description"]) for row in conflict["children"]]
    assert sides == [("A. 30 seconds", "plan.md:5"), ("B. 5 seconds", "spec.md:5")]

    await view.run("001-uploads > Open > Upload timeout", "Escalate as CON-001")
    assert not (await view.row("001-uploads > Escalated > Upload timeout"))["waiting"]
    (record,) = (await view.row("Records"))["children"]
    assert (record["description"], record["waiting"]) == ("open", True)

    await view.run(f"Records > {record['label']}", "Decide CON-001 for 5 seconds")
    decided = await view.row("001-uploads > Decided > Upload timeout")
    assert decided["waiting"]
    await view.run("001-uploads > Decided > Upload timeout", decided["commands"][1]["title"])
    assert "timeout**: 5 seconds" in editor.text(PLAN)
    await eventually(lambda: not view.rows["001-uploads > Decided > Upload timeout"].get("waiting"))


async def test_a_mere_suspicion_is_listed_and_not_counted(view):
    view.editor.write("tiebreak.toml", '[severity]\n"conflict/quantity" = "info"\n')
    await view.start()
    row = await view.row("001-uploads > Open > Upload timeout")
    assert (row["severity"], row["waiting"]) == ("info", False)


async def test_each_folder_and_each_repository_in_one_has_its_own_rows(view, tmp_path):
    editor, other = view.editor, tmp_path / "other"
    editor.write("../other/synthesis.md", SYNTHESIS)
    editor.write("inner/tiebreak.toml", '[severity]\n"conflict/quantity" = "error"\n')
    add_dossier(editor, "inner/specs/001-inner")
    await view.start(folders=[editor.folder, other])

    named = [(row["label"], row["description"]) for row in view.latest["rows"]]
    assert sorted(named) == [
        ("001-inner", "inner/specs"),
        ("001-uploads", "my café/specs"),
        ("synthesis.md", "other"),
    ]
    assert view.rows["001-inner > Open > Upload timeout"]["severity"] == "error"
    pairs = view.rows["synthesis.md > Tension pairs"]["children"]
    assert [(row["label"], row["description"], row["waiting"]) for row in pairs] == [
        ("CP-001 to recheck", "Sleep and recall", True),  # its pointer leads nowhere
        ("CP-002 unresolved", "", True),
    ]
    assert "Dispute CP-001…" in [command["title"] for command in pairs[0]["commands"]]


@pytest.mark.parametrize(
    ("confirmation", "state", "waiting"),
    [
        ("confirmed", "resolved", False),
        ("pending", "to confirm", True),
        ("disputed", "disputed", True),
    ],
)
async def test_a_resolved_pair_waits_until_it_is_confirmed(view, confirmation, state, waiting):
    resolved = resolved_at("Contradictions, ¶1", scholar_confirmation=confirmation)
    view.editor.write("synthesis.md", report(resolved))
    await view.start()
    (row,) = view.rows["synthesis.md > Tension pairs"]["children"]
    assert (row["label"], row["waiting"]) == (f"CP-001 {state}", waiting)


async def test_the_back_end_is_named_or_its_absence_explained(view):
    await view.start()
    assert view.latest["backend"]["name"] is None
    assert "No model back end was found" in view.latest["backend"]["detail"]
    settings = {"backend": "openai", "baseUrl": "http://127.0.0.1:1", "model": "any"}
    view.editor.configure({"settings": settings})
    await eventually(lambda: view.latest["backend"]["name"] == "openai")
    view.editor.configure({"trusted": False})
    await eventually(lambda: "untrusted" in view.latest["backend"]["detail"])


async def test_a_stance_is_worded_as_one(view):
    spec = "# Spec\n\nDo not use Redis.\n\n## Storage\n\nWe will use Redis.\n"
    view.editor.write(SPEC, spec)
    await view.start()
    conflict = await view.row("001-uploads > Open > Redis")
    assert conflict["description"] == "Redis is both adopted and rejected"


def test_rows_are_those_of_their_analysis_though_a_record_has_since_been_decided(tmp_path):
    desk = Desk(tmp_path)
    desk.cli(*ESCALATE)
    project = Project(desk.root, "utf-16", complain=pytest.fail)
    analysis = project.workspace.analyse(project.workspace.layouts_under()[0])
    desk.cli(*DECIDE)
    assert [row["label"] for row in dossier_node(project, analysis)["children"]] == [
        "Escalated",
        "Not read by a model",
    ]
