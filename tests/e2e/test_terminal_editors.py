"""Neovim and Helix in tmux, each set up by the very lines that docs/editors.md gives."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.model_calls import eventually
from tests.support.model_server import ModelServer
from tests.support.project import preferring

CHECKOUT = Path(__file__).parents[2]
TOOLS = CHECKOUT / ".tools/editors"
PLAN = "specs/001-attachments/plan.md"
RECORD = ".pic/conflicts/CON-001.md"


class Terminal:
    """A subclass names its program and set-up, and knows its keys."""

    def __init__(self, scratch, environment):
        assert (TOOLS / "bin/tmux").exists(), "The editors are missing: run `make e2e`"
        self.folder = shutil.copytree(CHECKOUT / "examples", scratch / "my plans")
        (self.folder / ".git").mkdir()
        page = (CHECKOUT / "docs/editors.md").read_text()
        config = scratch / "home/.config" / self.config
        config.parent.mkdir(parents=True)
        config.write_text(re.search(rf"```{config.suffix[1:]}\n(.*?)```", page, re.DOTALL)[1])
        (scratch / "bin").mkdir()
        (scratch / "bin/tiebreak").symlink_to(Path(sys.executable).with_name("tiebreak"))
        self.scratch = scratch
        self.environment = environment | {
            "HOME": str(scratch / "home"),
            "PATH": str(scratch / "bin"),
            "LANG": "C.UTF-8",
            "HELIX_RUNTIME": str(TOOLS / "libexec/helix/runtime"),
        }

    def start(self):
        size = ("-x", "200", "-y", "60")
        self.tmux("new-session", "-d", *size, "-c", self.folder, TOOLS / self.program, PLAN)
        self.wait_for(self.has_warnings)

    def tmux(self, *arguments):
        # A relative path, since a socket's must be short.
        command = [TOOLS / "bin/tmux", "-S", "tmux.socket", "-f", "/dev/null", *arguments]
        return subprocess.check_output(command, cwd=self.scratch, env=self.environment, text=True)

    def wait_for(self, pattern):
        try:
            return eventually(lambda: re.search(pattern, self.screen, re.MULTILINE), 60, 0.1)
        except AssertionError:
            pytest.fail(f"No {pattern} on the screen:\n{self.screen}")

    @property
    def screen(self):
        return self.tmux("capture-pane", "-p")

    @property
    def cursor_line(self):
        return self.screen.split("\n")[int(self.tmux("display", "-p", "#{cursor_y}"))]

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def escape(self):
        self.tmux("send-keys", "Escape")
        eventually(lambda: not re.search(self.inserting, self.screen))

    def find(self, words):
        self.type(f"gg/{words}\r")

    def saved(self, path, words):
        self.type(":wa\r")
        file = self.folder / path
        eventually(lambda: file.exists() and words in file.read_text(), 60)
        return file.read_text()


class Neovim(Terminal):
    program, config = "bin/nvim", "nvim/init.lua"
    has_warnings, inserting, hover = r"^W .*24 hours", "-- INSERT --", "K"

    def open(self, path):
        self.type(f":edit {path}\r")

    def act(self, title):
        self.type("gra")
        self.choose(title)

    def choose(self, title):
        number = self.wait_for(rf"^(\d+): {re.escape(title)}")[1]
        self.type(f"{number}\r")

    def complete(self, prefix):
        self.type(":lua vim.lsp.completion.enable(true, vim.lsp.get_clients()[1].id, 0)\r")
        self.type(":set completeopt=menuone,noinsert\r")
        self.type(f"Go{prefix}\x18\x0f")
        self.wait_for("Snippet")
        self.type("\x19")
        self.wait_for("-- SELECT --")


class Helix(Terminal):
    program, config = "bin/hx", "helix/languages.toml"
    has_warnings, inserting, hover = r"^●.*24 hours", " INS ", " k"

    def open(self, path):
        self.type(f":open {path}\r")

    def find(self, words):
        super().find(words)
        self.type("\x1b;;")  # the cursor alone, at the start of the match

    def act(self, title):
        self.type(" a")
        at = self.wait_for(re.escape(title))
        # The menu's first row is just below the cursor.
        cursor = int(self.tmux("display", "-p", "#{cursor_y}"))
        self.type("\t" * (at.string.count("\n", 0, at.start()) - cursor - 1) + "\r")

    def complete(self, prefix):
        self.type(f"geo{prefix}")
        self.wait_for("snippet")
        self.type("\t\r")


@pytest.fixture
def model():
    with ModelServer(preferring("15 minutes")) as server:
        yield server


@pytest.fixture(params=[Neovim, Helix])
def editor(request, tmp_path, model):
    terminal = request.param(tmp_path, model.environ())
    try:
        terminal.start()
        yield terminal
    finally:
        terminal.tmux("kill-server")


def test_a_conflict_is_read_escalated_and_decided(editor):
    editor.find("24 hours")
    editor.type(editor.hover)
    editor.wait_for("Download link expiry: 15 minutes")

    editor.find("24 hours")
    editor.act("Escalate as CON-001")
    editor.wait_for("Conflicting Positions")
    record = editor.saved(RECORD, "**Status**: Open")
    assert record.count("# CON-001") == 1
    editor.saved(PLAN, "CON-001.md)")

    editor.find("Summary")
    editor.act("Decide CON-001 for 15 minutes")
    editor.wait_for("CON-001 is decided")
    record = editor.saved(RECORD, "**Status**: Resolved")
    assert re.search(r"\*\*Rationale\*\*: *\[", record.partition("## Resolution")[2])


def test_a_dismissal_leaves_a_place_for_the_reason(editor):
    editor.find("24 hours")
    editor.act("Not a conflict")
    # The cursor is moved after the marker is written.
    eventually(lambda: 'why=""' in editor.cursor_line, 60, 0.1)
    editor.type("iTwo kinds of link")
    editor.wait_for("Two kinds of link")
    editor.escape()
    editor.saved(PLAN, 'why="Two kinds of link"')


def test_a_tiebreaker_waits_for_consent(editor, model):
    editor.find("24 hours")
    editor.act("Request a tiebreaker…")
    if isinstance(editor, Neovim):
        editor.wait_for("will send passages")
        assert not model.requests
        editor.choose("Send")
    else:
        editor.wait_for("Nothing was sent")
        editor.act("Agree to send passages to")
        editor.wait_for("Agreed")
        assert not model.requests
        editor.act("Request a tiebreaker…")
    editor.wait_for("Verdict")
    editor.saved(PLAN, "**Verdict**: Position B (15 minutes)")


@pytest.mark.parametrize("editor", [Neovim], indirect=True)
def test_a_subject_is_renamed_in_a_file_that_is_not_open_too(editor):
    editor.find("link expiry")
    editor.type("grn")
    editor.wait_for("New Name: Download link expiry")
    editor.type("\x15Download link lifetime\r")
    editor.wait_for(r"Download link lifetime\*\*: 24 hours")
    editor.saved("specs/001-attachments/spec.md", "**Download link lifetime**: 15 minutes")


def test_a_snippet_is_completed(editor):
    editor.complete("coverage-n")
    editor.wait_for("Coverage Note")
    editor.type("4")
    editor.wait_for(r"Coverage Note\*\*: 4 papers")
