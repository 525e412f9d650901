"""Drives VS Code in a browser page, with the keys and clicks of a user."""

import hashlib
import json
import os
import re
import time

from playwright.sync_api import expect

# The first squiggle waits for the extension host and the server, on a machine that may be busy.
PATIENCE_SECONDS = int(os.getenv("PATIENCE_SECONDS", "120"))
# VS Code shows at most three toasts in this time, and a test can be quicker than that.
TOAST_INTERVAL_MS = 800


def eventually(look):
    """Waits until the assertions in `look` hold, and returns its result. It must only look."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return look()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


class Workbench:
    def __init__(self, page, folder, server):
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page = page
        self.folder = folder
        self._server = server
        self._witness = page.locator('.statusbar-item[id="tiebreak-tests.witness.seen"]')
        self.editor = page.locator(".editor-group-container.active .editor-instance")
        self.active_tab = page.locator(".editor-group-container.active .tab.active")
        self.notifications = page.locator(".notifications-toasts .notification-list-item")
        self.status = page.locator('.statusbar-item[id="tiebreak.tiebreak.status"]')
        self.rows = page.locator(".part.sidebar .customview-tree .monaco-list-row")

    def settle(self):
        """Waits until the settings have arrived, and Tiebreak has checked everything or stopped."""
        written = self._server.settings_written
        expect(self._witness).to_have_attribute("aria-label", _having("settings", written))
        expect(self.status.locator(".codicon-loading")).to_have_count(0)
        expect(self.status).to_contain_text(re.compile("·|stopped"))

    def catch_up(self):
        """Waits for the server, and for the lenses: one that came later would close a hover."""
        lines = self._witnessed("F4")["lensLines"]
        expect(self.editor.locator(".view-zones > *")).to_have_count(lines)

    def restart(self):
        self._witnessed("F8")
        self.settle()

    def _witnessed(self, key):
        """Presses a key whose commands end with the witness's, and gives its report."""
        self.settle()
        before = json.loads(self._witness.get_attribute("aria-label"))["round"]
        self.press("Escape", key)
        expect(self._witness).to_have_attribute("aria-label", _having("round", before + 1))
        return json.loads(self._witness.get_attribute("aria-label"))

    def run_command(self, title):
        self.settle()  # the palette lists only the commands that are enabled as it opens
        self._pick(f">{title}", title)

    def open(self, path):
        """Opens a file, given relative to the workspace folder."""
        file = self.folder / path
        # Until the search answers, the list shows recent files with a similar name.
        self._pick(str(file), file.name + path.rpartition("/")[0])
        expect(self.editor.locator(f'.monaco-editor[data-uri$="/{path}"]')).to_be_visible()

    def go_to(self, path, words):
        """Opens a saved file and puts the cursor inside the first occurrence of `words`."""
        self.open(path)
        text = (self.folder / path).read_text()
        lines = text[: text.index(words) + 1].split("\n")
        line, column = len(lines), len(lines[-1]) + 1
        self._pick(f":{line}:{column}", f"line {line}")
        expect(self.page.locator(".statusbar")).to_contain_text(f"Ln {line}, Col {column}")

    def add_folders(self, workspace_file, names):
        """Once the editor has started, it follows changes to its workspace file."""
        expect(self._witness).to_be_attached()
        workspace_file.write_text(json.dumps({"folders": [{"path": name} for name in names]}))
        expect(self.page.locator(".explorer-folders-view")).to_contain_text(names[0])

    def type(self, text):
        self.page.keyboard.type(text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def saved_text(self, path):
        """Saves the file's editor, and returns what it holds."""
        self.open(path)
        self.press("Control+s")
        expect(self.active_tab).not_to_have_class(re.compile(r"\bdirty\b"))
        return (self.folder / path).read_text()

    def expect_unsaved(self, path):
        name = path.rpartition("/")[2]
        expect(self.page.locator(f'.tab.dirty[data-resource-name="{name}"]')).to_be_visible()

    def saved_edit(self, path):
        """Waits for an action to change the file, and then as `saved_text`."""
        self.expect_unsaved(path)
        return self.saved_text(path)

    def expect_text(self, path, text):
        """Waits for an edit that leaves exactly this text, and saves it."""
        digest = hashlib.sha1(text.encode()).hexdigest()
        expect(self._witness).to_have_attribute("aria-label", re.compile(f'/{path}":"{digest}'))
        assert self.saved_text(path) == text

    def squiggled(self, severity):
        """The visible text under each squiggle of this severity, from top to bottom."""
        return self.editor.evaluate(_TEXT_UNDER_SQUIGGLES, severity)

    def expect_squiggle(self, severity, words, present=True):
        def look():
            found = self.squiggled(severity)
            assert any(words in text for text in found) == present, found

        eventually(look)

    def hover(self, containing):
        """Shows the hover at the cursor, and returns its text once that has `containing`."""
        self.catch_up()
        self.press("Control+k", "Control+i")
        hover = self.page.locator(".monaco-hover:not(.workbench-hover):visible")
        expect(hover).to_contain_text(containing)
        return hover.inner_text()

    def run_code_action(self, title):
        self.catch_up()
        self.press("Control+.")
        action = self.page.locator(".action-widget .monaco-list-row", has_text=title)
        expect(action).to_be_visible()
        # The menu ignores clicks until the pointer has moved over it.
        action.hover(force=True)
        action.click()

    def lens(self, title):
        return self.editor.locator(".codelens-decoration a", has_text=title)

    def answer(self, question, text):
        """Types into the box that a command shows."""
        widget = self.page.locator(".quick-input-widget")
        expect(widget).to_contain_text(question)
        box = widget.locator(".quick-input-box input")
        box.evaluate(_FILL, text)
        box.evaluate(_ENTER)

    def choose(self, label):
        """Picks from the list that a command shows."""
        self.page.locator(".quick-input-list .monaco-list-row", has_text=label).first.click()

    def set_up_agent(self, agent, way):
        self.run_command("Tiebreak: Set Up a Coding Agent…")
        self.choose(agent)
        self.choose(way)

    def click(self, message, button):
        self.notification(message).get_by_role("button", name=button).click()

    def expect_status_detail(self, words):
        expect(self.status).to_have_attribute("aria-label", re.compile(re.escape(words)))

    def notification(self, containing):
        notification = self.notifications.filter(has_text=containing)
        expect(notification).to_be_visible()
        self.page.wait_for_timeout(TOAST_INTERVAL_MS)
        return notification

    def reset(self):
        """Discards unsaved changes, and closes every editor, panel and notification."""
        self.press("Escape")
        tabs = self.page.locator(".tabs-container .tab")
        while count := tabs.count():
            self.press("F6")
            expect(tabs).not_to_have_count(count)
        self.press("F7")
        expect(self.page.locator(".explorer-folders-view")).to_be_visible()
        expect(self.notifications).to_have_count(0)

    def _pick(self, query, row):
        widget = self.page.locator(".quick-input-widget")
        self.press("Escape")
        expect(widget).to_be_hidden()
        self.press("Control+p")
        box = widget.locator("input[type=text]")
        expect(box).to_be_visible()
        box.evaluate(_FILL, query)
        expect(widget.locator(".monaco-list-row.focused")).to_contain_text(row)
        box.evaluate(_ENTER)


def _having(key, value):
    return re.compile(rf'"{key}":{value}\b')


# A command ends by showing its edit, which takes the focus. Playwright focuses a box and types in
# two turns of the page, so its keys could go to that editor. These do both in one turn.
_FILL = """(box, text) => {
  box.focus();
  box.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
}"""
_ENTER = """(box) => {
  box.focus();
  const enter = { key: "Enter", code: "Enter", keyCode: 13, bubbles: true, cancelable: true };
  box.dispatchEvent(new KeyboardEvent("keydown", enter));
}"""

# Squiggles are drawn in a layer of their own, so only their position ties them to the text.
_TEXT_UNDER_SQUIGGLES = """(editor, severity) => {
  const characters = [];
  const walker = document.createTreeWalker(
    editor.querySelector(".view-lines"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    for (let i = 0; i < node.length; i++) {
      const range = new Range();
      range.setStart(node, i);
      range.setEnd(node, i + 1);
      const { x, y, width, height } = range.getBoundingClientRect();
      characters.push({ text: node.data[i], x: x + width / 2, y: y + height / 2 });
    }
  }
  return [...editor.querySelectorAll(`.squiggly-${severity}`)]
    .map((squiggle) => squiggle.getBoundingClientRect())
    .sort((a, b) => a.top - b.top || a.left - b.left)
    .map((box) => characters
      .filter(({ x, y }) => box.left < x && x < box.right && box.top < y && y < box.bottom)
      .map(({ text }) => text).join("").replaceAll("\\u00a0", " "));
}"""
