"""The VS Code extension's manifest, against the server's commands and the docs."""

import json
import re

from tests.support.command_line import CHECKOUT
from tiebreak.lsp.handlers.execute_command import all_commands

CLIENT = CHECKOUT / "client-vscode"
CONTRIBUTED = json.loads((CLIENT / "package.json").read_text("utf-8"))["contributes"]
HIDDEN = {each["command"] for each in CONTRIBUTED["menus"]["commandPalette"]}
PALETTE = [each for each in CONTRIBUTED["commands"] if each["command"] not in HIDDEN]
SERVED = {*all_commands()}
PAGE = (CHECKOUT / "docs/editors.md").read_text("utf-8")


def test_each_command_in_the_palette_is_run_by_the_server_or_the_extension():
    own = re.findall(r'registerCommand\("(.+?)"', (CLIENT / "src/extension.ts").read_text("utf-8"))
    assert {each["command"] for each in PALETTE} - SERVED == {*own, "tiebreak.chooseModel"}


def test_each_button_on_a_row_stands_for_a_command_of_the_server():
    assert {name.replace(".row.", ".") for name in HIDDEN} - SERVED == {"tiebreak.more"}


def test_the_docs_list_the_palette():
    unlinked = re.sub(r"\[([^]]+)\]\(.+?\)", r"\1", PAGE)
    listed = re.findall(r"(?m)^\| (.+) \| `(tiebreak\.\w+)` \|$", unlinked)
    assert listed == [(each["title"], each["command"]) for each in PALETTE]


def test_the_docs_list_the_settings():
    listed = re.findall(r"(?m)^\| `(tiebreak\.\w+)` \|", PAGE)
    assert listed == [*CONTRIBUTED["configuration"]["properties"]]
