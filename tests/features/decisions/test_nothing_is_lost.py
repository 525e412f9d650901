"""Real processes and files: races, kills, damage, permissions and links."""

import errno
import itertools
import json
import multiprocessing
import os
import re
import resource
import signal
import stat
import subprocess
import sys

import pytest

from tests.features.decisions.desk import DECIDE, DISMISS, ESCALATE, Desk
from tests.support.project import ACTIVE, LOG, PLAN, PLAN_TEXT, RECORD, SPEC, STATE
from tiebreak.workspace import writer

CHANGES = ("os.rename", "os.link", "os.remove", "os.mkdir", "os.chmod")
# Times, and the quotes beside a plan's link, which mending does without.
VARYING = re.compile(r'\d{4}-\d\d-\d\d(T[\d:]+Z)?|(?<=- \*\*Position .\*\*).*|wrote="\w+"')
NAMES = ["Upload", "Scan", "Login", "Search", "Export", "Print", "Mail", "Backup"]


def finished(runs):
    printed = [run.communicate(timeout=300) for run in runs]
    assert [run.returncode for run in runs] == [0] * len(runs), printed
    return [out for out, _ in printed]


def test_eight_escalating_one_conflict_get_one_record(active):
    assert set(finished([active.start(*ESCALATE) for _ in NAMES])) == {f"{RECORD}\n"}
    assert (len(active.listed()), len(active.events())) == (1, 1)
    assert active.read().count("[CON-001]") == 1
    assert active.names() == [RECORD, STATE, LOG, PLAN, SPEC]


def test_eight_deciding_at_once_lose_nothing(active):
    for path, seconds in ((PLAN, 30), (SPEC, 5)):
        active.write(path, "".join(f"- **{name} timeout**: {seconds} s\n" for name in NAMES))
    for line in range(1, 9):
        active.cli("escalate", f"{SPEC}:{line}")
    finished([active.start("decide", f"CON-{n}", *DECIDE[2:]) for n in range(1, 9)])
    assert [each["status"] for each in active.listed()] == ["resolved"] * 8
    assert len(set(active.events())) == len(active.events()) == 16
    assert active.read().count("**Decision**") == 8


def test_the_lock_excludes_although_its_file_is_removed_each_time(desk):
    def count():
        for _ in range(25):
            with writer.locked(desk.root):
                writer.replace(desk.root, "count", str(int(desk.read("count")) + 1))

    desk.write("count", "0")
    assert [process.exitcode for process in in_processes(*[count] * 8)] == [0] * 8
    assert desk.read("count") == "200"
    assert desk.names() == ["count", PLAN, SPEC]


def in_processes(*jobs):
    processes = [multiprocessing.get_context("fork").Process(target=job) for job in jobs]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return processes


def was_killed(desk, arguments, step):
    """Runs a command, and kills it just before its `step`th change to a file."""

    def run():
        steps = itertools.count(1)

        def watch(event, details):
            changes = event in CHANGES or (
                event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
            )
            if changes and str(desk.root) in str(details[0]) and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        desk.cli(*arguments)

    (process,) = in_processes(run)
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def contents(desk):
    return {name: VARYING.sub("", desk.read(name)) for name in desk.names()}


@pytest.mark.parametrize(
    ("earlier", "command", "moments"),
    [([], ESCALATE, 5), ([ESCALATE], DECIDE, 5), ([], DISMISS, 2)],
)
def test_a_kill_at_any_write_leaves_whole_files_that_are_mended(
    tmp_path, earlier, command, moments
):
    def prepared(name):
        desk = Desk(tmp_path / name)
        desk.write(STATE, ACTIVE)
        desk.write(LOG, '{"event": "started"}\n')
        for each in earlier:
            desk.cli(*each)
        return desk

    whole = prepared("whole")
    before = contents(whole)
    whole.cli(*command)
    after, seen = contents(whole), set()
    for step in itertools.count(1):
        desk = prepared(str(step))
        if not was_killed(desk, command, step):
            break
        left = {name: text for name, text in contents(desk).items() if name in after}
        assert all(text in (before.get(name), after[name]) for name, text in left.items()), step
        seen.add(tuple(left.items()))
        is_half_done = left not in (before, after)
        assert bool(desk.status()["record_problems"]) == is_half_done, step
        if is_half_done:
            desk.cli("status", "--mend")
        else:
            desk.cli(*command)
        assert contents(desk) == after, step
    assert len(seen) == moments, "before, after, and between each two files"


@pytest.mark.parametrize(
    "damage",
    [b"", b'{"conflicts": [', b"[]", b'{"conflicts": 3}', b"\xff\xfe{\x00", b"<<<<<<< HEAD\n{}"],
)
def test_a_damaged_state_is_reported_and_left_as_it_is(active, damage):
    active.cli(*ESCALATE)
    (active.root / STATE).write_bytes(damage)
    before = active.files()
    for command, shown in (
        (DECIDE, "5 seconds"),
        (("escalate", "--summary", "Region?"), "Region?"),
    ):
        said = active.cli(*command, exits=1).stderr
        assert f"Error: {STATE}" in said
        assert shown in said
    report = active.cli("check", exits=1).stdout
    assert "error[record/state]" in report
    assert "conflict/quantity" in report
    assert active.files() == before


def run_without_privilege(desk, *arguments):
    """Root writes anywhere, unless it gives up the capability to."""
    dropping = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    return subprocess.run(
        [*dropping, sys.executable, "-m", "tiebreak", *arguments],
        cwd=desk.root,
        env=desk.environ | {"PATH": os.defpath},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.parametrize(
    ("command", "path"),
    [
        *((ESCALATE, path) for path in (".pic", ".pic/conflicts", STATE, LOG)),
        *((DECIDE, path) for path in (".pic/conflicts", LOG, PLAN)),
        (DISMISS, "specs/001-files"),
    ],
)
def test_what_is_read_only_gives_an_error_and_nothing_is_half_done(active, command, path):
    active.write(LOG, "")
    (active.root / ".pic/conflicts").mkdir()
    if command is DECIDE:
        active.cli(*ESCALATE)
    before = active.files()
    (active.root / path).chmod(0o555)
    run = run_without_privilege(active, *command)
    (active.root / path).chmod(0o755)
    assert run.returncode == 1
    assert re.search(r"Error: Cannot write \S+: (it|its folder) is read-only\.\n$", run.stderr)
    assert command is DISMISS or "5 seconds" in run.stderr
    assert active.files() == before


def test_line_endings_marks_permissions_and_unknown_keys_are_kept(active):
    active.write(LOG, '{"event": "started"}\n')
    active.cli(*ESCALATE)
    active.change(STATE, '"status"', '"owner": {"é": 1e3}, "status"')
    modes = {PLAN: 0o600, SPEC: 0o755, RECORD: 0o640, STATE: 0o664, LOG: 0o660}
    for path, mode in modes.items():
        active.write(path, "\ufeff" + active.read(path).replace("\n", "\r\n"))
        (active.root / path).chmod(mode)
    active.cli(*DECIDE)
    active.cli("escalate", PLAN, "--summary", "Which region?")
    for path, mode in modes.items():
        assert active.read(path).startswith("\ufeff")
        assert "\n" not in active.read(path).replace("\r\n", ""), path
        assert stat.S_IMODE((active.root / path).stat().st_mode) == mode
    assert '"owner": {"é": 1e3}, "status": "resolved"' in active.read(STATE)
    assert '"ratio": 1.50' in active.read(STATE)
    assert json.loads(active.read(STATE)[1:])["other"] == {"conflicts": []}
    assert active.rules() == ["conflict/quantity", "record/open"]


@pytest.fixture
def no_hard_links(monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)


def test_a_file_system_needs_no_hard_links(desk, no_hard_links):
    desk.cli(*ESCALATE)
    record = desk.read(RECORD)
    with pytest.raises(writer.WriteError, match="exists"):
        writer.create(desk.root, RECORD, "Another")
    with pytest.raises(writer.WriteError, match="exists"):
        writer.move(desk.root, SPEC, RECORD)
    writer.move(desk.root, RECORD, "moved.md")
    assert (desk.names(), desk.read("moved.md")) == (["moved.md", PLAN, SPEC], record)


def test_a_full_disk_leaves_no_half_line_in_the_log(active):
    log = '{"event":"x"}\n' * 290
    active.write(LOG, log)

    def escalate():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(log) + 30,) * 2)
        assert "No space left" in active.cli(*ESCALATE, exits=1).stderr

    assert in_processes(escalate)[0].exitcode == 0
    assert active.read(LOG) == log
    active.cli("status", "--mend")
    assert active.events()[290:] == [("conflict_escalated", "CON-001")]


@pytest.mark.parametrize("cut", [1, 9, 22, 60, 100])
@pytest.mark.parametrize("following", ["", "\n{whole}", '{{"event": "theirs"}}\n'])
def test_mending_removes_half_an_event_and_nothing_of_another_tools(active, cut, following):
    active.cli(*ESCALATE)
    whole, theirs = active.read(LOG), b'\xff not JSON\r\n{"event": "half\n\n'
    (active.root / LOG).write_bytes(theirs + (whole[:cut] + following.format(whole=whole)).encode())
    assert "half an event on line 4" in active.cli("status").stdout
    active.cli("status", "--mend")
    before, _, rest = (active.root / LOG).read_bytes().partition(theirs)
    events = [json.loads(line)["event"] for line in rest.splitlines()]
    assert (before, events) == (b"", ["theirs"] * ("theirs" in following) + ["conflict_escalated"])
    assert active.status()["record_problems"] == []


def test_a_record_is_never_overwritten(desk):
    desk.write(RECORD, "Someone's notes")
    with pytest.raises(writer.WriteError, match="exists"):
        writer.create(desk.root, RECORD, "Ours")
    desk.write(".pic/conflicts/con-002-notes.MD", "More notes")
    assert desk.cli(*ESCALATE).stdout == ".pic/conflicts/CON-003.md\n"
    assert desk.read(RECORD) == "Someone's notes"


@pytest.mark.parametrize(
    ("command", "path", "exits", "said"),
    [
        *((DECIDE, path, 1, "Error: Cannot write") for path in (STATE, LOG)),
        *((DECIDE, path, 1, "leads it outside") for path in (RECORD, ".pic")),
        (DECIDE, PLAN, 0, f"Cannot read {PLAN}, so nothing was added"),
        *((ESCALATE, path, 1, "Error: Cannot write") for path in (STATE, writer.LOCK)),
        (ESCALATE, PLAN, 1, "No conflict was found"),
        (DISMISS, SPEC, 1, "leads it outside"),
    ],
)
def test_no_link_leads_a_write_out_of_the_project(active, tmp_path, command, path, exits, said):
    if command is DECIDE:
        active.cli(*ESCALATE)
    outside = tmp_path / "outside"
    outside.mkdir()
    if (active.root / path).exists():
        (active.root / path).rename(outside / "target")
    (active.root / path).symlink_to(outside / "target")
    before = {file: file.is_file() and file.read_bytes() for file in outside.rglob("*")}
    assert said in active.cli(*command, exits=exits).stderr
    assert {file: file.is_file() and file.read_bytes() for file in outside.rglob("*")} == before


def test_a_link_inside_the_project_stays_a_link(desk):
    desk.write("kept.txt", PLAN_TEXT)
    (desk.root / PLAN).unlink()
    (desk.root / PLAN).symlink_to("../../kept.txt")
    desk.cli(*ESCALATE)
    assert (desk.root / PLAN).is_symlink()
    assert "[CON-001]" in desk.read("kept.txt")


@pytest.mark.parametrize(("folder", "exits"), [("../out", 2), ("{}/out", 2), (".git/hooks", 1)])
def test_no_setting_leads_a_write_out_of_the_project(desk, tmp_path, folder, exits):
    desk.write("tiebreak.toml", f'records = "{folder.format(tmp_path)}"\n')
    desk.cli(*ESCALATE, exits=exits)
    assert list(tmp_path.rglob("CON-*")) == []
