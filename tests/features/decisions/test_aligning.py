"""`align`, in the terminal and in the editor."""

import json
import subprocess

import pytest

from tests.features.review.plans import DELETED, PLAN_TEXT, SPEC_TEXT, finding
from tests.lsp.editor import Editor, eventually
from tests.support.command_line import DISAGREEING, PLAN, SPEC, run, stating, timeout
from tests.support.marked import write
from tests.support.model_server import ModelServer
from tests.support.repository import Repository

TERMINAL = "tiebreak.cli.feature_commands.ClickTerminal"
TASKS = "specs/001-files/tasks.md"
RESTATED = {TASKS: "# Tasks\n\n- [ ] T001 Test the 30s upload timeout\n"}
KEEPS = {
    "passage": 1,
    "old": "worker deletes the **partial**",
    "new": "worker keeps the **partial**",
}


def read(folder, path):
    return (folder / path).read_bytes().decode()


def test_values_are_replaced_exactly_with_their_restatements(tmp_path):
    write(tmp_path, {p: t.replace("\n", "\r\n") for p, t in (DISAGREEING | RESTATED).items()})
    shown = run(tmp_path, "align", f"{SPEC}:3", "--diff")
    assert (shown.exit_code, "30s" in read(tmp_path, TASKS)) == (0, True)
    assert "+- [ ] T001 Test the 5s upload timeout\n" in shown.stdout
    done = run(tmp_path, "align", f"{SPEC}:3")
    assert (done.exit_code, done.stdout) == (0, "Changed 2 lines to agree with 5 seconds.\n")
    assert read(tmp_path, PLAN) == read(tmp_path, SPEC)
    assert read(tmp_path, TASKS).endswith("the 5s upload timeout\r\n")


def test_a_letter_names_the_side_that_stands(tmp_path):
    write(tmp_path, DISAGREEING)
    wrong = run(tmp_path, "align", f"{SPEC}:3", "--for", "c")
    assert (wrong.exit_code, "a (30 seconds), b (5 seconds)" in wrong.stderr) == (2, True)
    assert run(tmp_path, "align", f"{SPEC}:3", "--for", "A").exit_code == 0
    assert read(tmp_path, SPEC) == DISAGREEING[PLAN]


def test_an_edit_is_carried_through_and_a_doubtful_line_is_left(tmp_path):
    plan, spec = "The API listens on port 8080.\n", "Check that the API listens on port 8080.\n\n"
    Repository(tmp_path).commit({PLAN: plan, SPEC: f"{spec}Jenkins is on port 8080.\n"})
    write(tmp_path, {PLAN: plan.replace("8080", "3000")})
    assert "Open conflicts (1)" in run(tmp_path, "status", "--since", "HEAD").stdout
    done = run(tmp_path, "align", f"{PLAN}:1", "--since", "HEAD")
    assert read(tmp_path, SPEC) == f"{spec.replace('8080', '3000')}Jenkins is on port 8080.\n"
    assert (done.exit_code, f"{SPEC}:3: 8080" in done.stderr) == (1, True)
    run(tmp_path, "dismiss", f"{SPEC}:3", "--since", "HEAD", "--why", "Another server")
    assert "conflict/" not in run(tmp_path, "check", "--since", "HEAD").stdout


def test_dismissing_the_edited_line_covers_the_sure_lines_and_the_doubtful(tmp_path):
    plan, spec = "The API listens on port 8080.\n", "Probe the API on port 8080.\n\n"
    Repository(tmp_path).commit({PLAN: plan, SPEC: f"{spec}Jenkins is on port 8080.\n"})
    write(tmp_path, {PLAN: plan.replace("8080", "3000")})
    assert run(tmp_path, "dismiss", f"{PLAN}:1", "--since", "HEAD", "--why", "Two").exit_code == 0
    assert "conflict/" not in run(tmp_path, "check", "--since", "HEAD").stdout


@pytest.mark.parametrize(
    "ruling",
    [
        ("--for", "10 seconds", "--why", "The slowest upload took 8 seconds"),
        ("--for", "other", "--why", "Use 10 seconds"),
    ],
)
def test_a_decision_for_a_new_value_is_carried_through_and_guarded(tmp_path, ruling):
    write(tmp_path, DISAGREEING | RESTATED)
    run(tmp_path, "escalate", f"{SPEC}:3")
    decided = run(tmp_path, "decide", "CON-001", *ruling)
    assert f"Run: tiebreak align {PLAN}:3" in decided.stderr
    assert run(tmp_path, "align", f"{PLAN}:3", "--for", "a").exit_code == 1
    assert run(tmp_path, "align", f"{PLAN}:3").exit_code == 0
    assert read(tmp_path, SPEC) == stating(timeout("10 seconds"))
    assert read(tmp_path, PLAN).startswith(read(tmp_path, SPEC))
    assert "the 10s upload" in read(tmp_path, TASKS)
    assert run(tmp_path, "check").exit_code == 0
    write(tmp_path, {SPEC: DISAGREEING[SPEC]})
    assert "the decision on “Upload timeout” is 10 seconds" in run(tmp_path, "check").stdout


def test_a_decision_can_name_a_new_name(tmp_path):
    write(
        tmp_path,
        {
            PLAN: stating("**Audit table**: `audit_log`"),
            SPEC: stating("**Audit table**: `audits_v2`"),
        },
    )
    run(tmp_path, "escalate", f"{SPEC}:3")
    for slip in ("synthsis", "c", "C"):
        assert run(tmp_path, "decide", "CON-001", "--for", slip, "--why", "No").exit_code == 2
    run(tmp_path, "decide", "CON-001", "--for", "audit_events", "--why", "It holds events")
    assert run(tmp_path, "align", f"{PLAN}:3").exit_code == 0
    assert read(tmp_path, SPEC) == stating("**Audit table**: `audit_events`")


@pytest.fixture
def reviewed(tmp_path):
    """A model has found that the spec keeps a file which the plan deletes."""
    folder = tmp_path / "project"
    write(folder, {SPEC: SPEC_TEXT, PLAN: PLAN_TEXT, "tiebreak.toml": ""})
    assert run(folder, "review", "specs", "--answer", "-", stdin=json.dumps(finding())).output
    with ModelServer() as server:
        yield folder, server


def align_with(reviewed, *changes):
    folder, server = reviewed
    server.reply_with({"changes": list(changes)})
    home = {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    return run(folder, "align", f"{SPEC}:5", "--model", **home, **server.environ())


def test_a_conflict_of_meaning_needs_a_model_whose_rewrite_is_printed(reviewed):
    folder, server = reviewed
    alone = run(folder, "align", f"{SPEC}:5")
    assert (alone.exit_code, "--model" in alone.stderr, server.requests) == (1, True, [])
    done = align_with(reviewed, KEEPS)
    assert (done.exit_code, f"-It runs alone. {DELETED}" in done.stdout) == (1, True)
    assert read(folder, PLAN) == PLAN_TEXT


@pytest.mark.parametrize("text", [PLAN_TEXT, PLAN_TEXT.rstrip()])
def test_with_no_terminal_the_rewrite_is_a_patch_for_git(reviewed, text):
    write(reviewed[0], {PLAN: text})
    done = align_with(reviewed, KEEPS)
    assert "git apply" in done.stderr
    subprocess.run(["git", "apply"], input=done.stdout.encode(), cwd=reviewed[0], check=True)
    assert read(reviewed[0], PLAN) == text.replace("deletes", "keeps")


@pytest.mark.parametrize("agrees", [True, False])
def test_at_a_terminal_the_rewrite_is_made_if_the_user_agrees(reviewed, monkeypatch, agrees):
    monkeypatch.setattr(f"{TERMINAL}.is_attended", True)
    monkeypatch.setattr("click.confirm", lambda _: agrees)
    assert align_with(reviewed, KEEPS).exit_code == (0 if agrees else 1)
    assert read(reviewed[0], PLAN) == PLAN_TEXT.replace("deletes", "keeps", agrees)


@pytest.mark.parametrize("edited", ["Write to `scan_log`", "## The `scan_log` table"])
def test_links_from_other_dossiers_follow_a_heading(tmp_path, edited):
    plan, other = "Write to `scan_log`.\n\n## The `scan_log` table\n", "specs/002-audit/plan.md"
    links = (
        "Read `scan_log`: [it](../001-files/plan.md#the-{}-table), [ours](#the-scan_log-table)\n"
    )
    Repository(tmp_path).commit({PLAN: plan, other: links.format("scan_log")})
    write(tmp_path, {PLAN: plan.replace(edited, edited.replace("scan_log", "scans_v2"))})
    line = 3 if edited.startswith("#") else 1
    assert run(tmp_path, "align", f"{PLAN}:{line}", "--since", "HEAD").exit_code == 0
    assert read(tmp_path, other) == links.format("scans_v2")


def test_a_marker_on_the_line_is_not_sent(reviewed):
    marker = ' <!-- tiebreak: dismissed "Lease" "cormorant" "60 days" why="Private" -->'
    write(reviewed[0], {PLAN: PLAN_TEXT.replace(DELETED, DELETED + marker)})
    assert "+It runs alone" in align_with(reviewed, KEEPS).stdout
    assert "cormorant" not in json.dumps(reviewed[1].requests[0].body)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("erases", "keeps", "not found once"),
        ("runs alone", "runs in pairs", "another sentence"),
        ("deletes", "for 7 days keeps", "brings in 7"),
        ("deletes", "keeps, as [this](https://example.com) says,", "brings in"),
        ("deletes", "keeps\n\n# Title\n\n", "layout"),
        ("deletes the **partial", "keeps the partial", "layout"),
        ("deletes", "keeps <!-- tiebreak: dismissed", "layout"),
        ("deletes", "keeps \x1b[2J", "no small one"),
        ("deletes", "keeps " * 60, "no small one"),
        ("deletes", "deletes", "proposes no rewrite"),
    ],
)
def test_a_rewrite_that_changes_anything_else_is_refused(reviewed, old, new, why):
    done = align_with(reviewed, {"passage": 1, "old": old, "new": new})
    assert (done.exit_code, why in done.stderr) == (1, True), done.stderr
    assert read(reviewed[0], PLAN) == PLAN_TEXT


@pytest.mark.parametrize("previews", [True, False])
async def test_the_editor_shows_a_rewrite_before_it_is_made(reviewed, tmp_path, previews):
    folder, server = reviewed
    server.reply_with({"changes": [KEEPS]})
    editor = Editor(folder, tmp_path)
    settings = {"backend": "openai", "model": "m", "baseUrl": server.url}
    await editor.start(options={"settings": settings}, previews=previews)
    editor.answer, editor.ticks_all = lambda titles: titles[0], True
    editor.open(SPEC)
    await editor.run(SPEC, "A failed", "Reword the other passages to agree with this one…")
    (edit,) = await eventually(lambda: editor.edits)
    await editor.stop()
    assert editor.text(PLAN) == PLAN_TEXT.replace("deletes", "keeps")
    if previews:
        (change,) = edit.document_changes[0].edits
        assert edit.change_annotations[change.annotation_id].needs_confirmation
    else:
        assert "“deletes” becomes “keeps”" in editor.questions[-1]


async def test_the_editor_offers_to_align_after_a_decision(tmp_path):
    write(tmp_path / "project", DISAGREEING | RESTATED | {"tiebreak.toml": ""})
    run(tmp_path / "project", "escalate", f"{SPEC}:3")
    (record,) = (each.relative_to(tmp_path / "project") for each in tmp_path.rglob("CON-001*.md"))
    editor = Editor(tmp_path / "project", tmp_path)
    await editor.start()
    editor.answer = "Bring into line"
    editor.open(str(record))
    offers = await editor.actions(str(record), "CON-001")
    command = next(each.command for each in offers if each.title.endswith("a new value…"))
    command.arguments = [*command.arguments[:-1], "1 minute"]
    await editor.execute(command)
    await editor.told("Changed 3 lines to agree with 1 minute")
    await editor.stop()
    assert editor.text(SPEC) == stating(timeout("1 minute"))
