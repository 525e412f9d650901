"""What `talisman.yml` says of the tiebreaker: whether it may run, and for how long."""

import os
from pathlib import Path

from msgspec import Struct

from tiebreak.findings import Finding
from tiebreak.text.source import Source
from tiebreak.text.yaml_tree import Node, YamlError, read_yaml
from tiebreak.workspace.file_text import read_text
from tiebreak.workspace.settings import SettingsError

MAX_TIMEOUT = 3600
_IN_PROJECT = (".rune/talisman.yml", ".claude/talisman.yml")
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Talisman(Struct, frozen=True):
    files: tuple[Path, ...]
    closed_by: str  # the setting that switches the tiebreaker off, if one does
    model: str | None
    timeout: float
    reasoning: str


def read_talisman(root: Path, home: Path | None) -> Talisman:
    """The project's file over the user's, key by key."""
    project = [root / name for name in _IN_PROJECT if os.path.lexists(root / name)][:1]
    user = [home / _IN_PROJECT[1]] if home and os.path.lexists(home / _IN_PROJECT[1]) else []
    trees = {file: _read(file) for file in (*project, *user)}

    def setting(name: str) -> tuple[Node | None, str]:
        for file, node in trees.items():
            for step in name.split("."):
                node = node.get(step) if node else None
            if node and (node.text or node.kind != "scalar"):
                return node, f"`{name}` in {file}"
        return None, ""

    closed_by = ""
    for name, closes in (("codex.disabled", True), ("codex.research_tiebreaker.enabled", False)):
        node, source = setting(name)
        if node and node.text.lower() not in _SWITCH:
            raise SettingsError(f"{source} must be true or false.")
        if node and _SWITCH[node.text.lower()] is closes:
            closed_by = f"{source} is {node.text}"
    node, source = setting("codex.workflows")
    if node and "plan" not in (each.text for each in node.scalars()):
        closed_by = f"{source} does not list `plan`"

    node, source = setting("codex.research_tiebreaker.timeout")
    try:
        timeout = float(node.text) if node else 300
    except ValueError:
        timeout = 0
    if not 0 < timeout <= MAX_TIMEOUT:
        raise SettingsError(f"{source} must be a number of seconds, up to {MAX_TIMEOUT}.")
    model, reasoning = setting("codex.model")[0], setting("codex.research_tiebreaker.reasoning")[0]
    return Talisman(
        tuple(trees),
        closed_by,
        model.text if model else None,
        timeout,
        reasoning.text.lower() if reasoning else "high",
    )


def _read(file: Path) -> Node | None:
    text = read_text(file, file.name)
    if isinstance(text, Finding):
        raise SettingsError(f"{file}: {text.message}.")
    text = Source(text).text
    try:
        return read_yaml(text)
    except YamlError as error:
        line = text.count("\n", 0, error.offset) + 1
        raise SettingsError(f"{file}:{line}: {error}.") from error
