"""What `setup` changes in a project. Every change is worked out before the first is made."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path, PurePosixPath

from msgspec import Struct

from tiebreak.agents.hosts import Agent, Json
from tiebreak.agents.program import Command
from tiebreak.agents.settings_file import BadSettingsFile, with_hooks
from tiebreak.agents.skill import installed_skill, is_as_installed
from tiebreak.findings import Finding
from tiebreak.outcome import ActionError
from tiebreak.workspace import writer
from tiebreak.workspace.file_text import read_text


class Change(Struct, frozen=True):
    path: str
    before: str
    after: str  # empty for a file that goes

    def as_diff(self, name: str) -> Iterator[str]:
        old = f"a/{name}" if self.before else "/dev/null"
        new = f"b/{name}" if self.after else "/dev/null"
        lines = self.before.splitlines(), self.after.splitlines()
        return unified_diff(*lines, old, new, lineterm="")


class Changes(Struct, frozen=True):
    files: list[Change]
    kept_skill: str  # the path of one that the user wrote or edited


def installing(
    root: Path, agent: Agent, program: Command, *, is_shared: bool, asks_for_review: bool
) -> Changes:
    hooks = agent.hooks(program.followed_by("hook", *["--review"] * asks_for_review))
    settings = {agent.settings: hooks}
    if is_shared and agent.shared_settings:
        settings = {agent.settings: {}, agent.shared_settings: hooks}
    return _changes(root, agent, installed_skill(program), settings)


def removing(root: Path, agent: Agent) -> Changes:
    paths = filter(None, (agent.settings, agent.shared_settings))
    return _changes(root, agent, "", {path: {} for path in paths})


def _changes(
    root: Path, agent: Agent, skill: str, settings: dict[str, dict[str, list[Json]]]
) -> Changes:
    skill_path = f"{agent.skills}/tiebreak/SKILL.md"
    saved = _saved(root, skill_path)
    is_the_users = bool(saved) and not is_as_installed(saved)
    is_current = saved.replace("\r\n", "\n") == skill
    files = [] if is_the_users or is_current else [Change(skill_path, saved, skill)]
    for path, hooks in settings.items():
        text = _saved(root, path)
        try:
            files.append(Change(path, text, with_hooks(text, hooks, agent.frame)))
        except BadSettingsFile as error:
            raise ActionError(f"Nothing was changed. Mend {path} first: {error}.") from error
    return Changes([x for x in files if x.before != x.after], skill_path * is_the_users)


def _saved(root: Path, path: str) -> str:
    text = read_text(root / path, path) if os.path.lexists(root / path) else ""
    if isinstance(text, Finding):
        raise ActionError(f"Nothing was changed. {path}: {text.message}.")
    return text


def make(root: Path, changes: Sequence[Change]) -> None:
    files = [writer.writable(root, change.path) for change in changes]
    for change, file in zip(changes, files, strict=True):
        if change.after:
            (writer.replace if file.exists() else writer.create)(root, change.path, change.after)
        elif (root / change.path).is_symlink() and change.path.endswith(".json"):
            writer.replace(root, change.path, "{}\n")  # a link must still lead somewhere
        else:
            writer.remove(root, change.path)
            with suppress(OSError):  # at the first folder that holds something else
                for folder in PurePosixPath(change.path).parents[:-1]:
                    (root / folder).rmdir()
