"""Where each coding agent keeps its skills and hooks, and how it spells a hook."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.agents.program import Command

TIMEOUT_SECONDS = 30

Json = dict[str, Any]


class Agent(Struct, frozen=True, kw_only=True):
    title: str
    skills: str
    settings: str
    shared_settings: str = ""  # where it has a second file, for what a team commits
    frame: Json = {}  # what a file of settings needs besides its hooks
    events: dict[str, str]  # each with the tools that it is for
    entry: Callable[[Command, str], Json]
    last_step: str = ""

    def hooks(self, command: Command) -> dict[str, list[Json]]:
        return {event: [self.entry(command, tools)] for event, tools in self.events.items()}


def _matching(tools: str) -> Json:
    return {"matcher": tools} if tools else {}


def _group(run: Json, tools: str) -> Json:
    return {**_matching(tools), "hooks": [{"type": "command", **run, "timeout": TIMEOUT_SECONDS}]}


def _for_claude(command: Command, tools: str) -> Json:
    # `args` needs no shell. But a host that reads these settings and knows no `args` would start a
    # bare `tiebreak`, whose exit status 2 stops the agent. So a plain command stays one string.
    if command.is_plain:
        return _group({"command": command.in_own_shell}, tools)
    return _group({"command": command.words[0], "args": [*command.words[1:]]}, tools)


def _in_a_shell(command: Command, tools: str) -> Json:
    return _group({"command": command.in_own_shell}, tools)


def _for_cursor(command: Command, tools: str) -> Json:
    return {"command": command.in_own_shell, **_matching(tools), "timeout": TIMEOUT_SECONDS}


def _for_copilot(command: Command, _tools: str) -> Json:
    shells = {"bash": command.in_posix_shell, "powershell": command.in_powershell}
    return {"type": "command", **shells, "timeoutSec": TIMEOUT_SECONDS}


AGENTS = {
    "claude": Agent(
        title="Claude Code",
        skills=".claude/skills",
        settings=".claude/settings.local.json",
        shared_settings=".claude/settings.json",
        events={
            "UserPromptSubmit": "",
            "PreToolUse": "ExitPlanMode",
            "PostToolUse": "Edit|MultiEdit|Write",
            "Stop": "",
        },
        entry=_for_claude,
    ),
    "codex": Agent(
        title="Codex",
        skills=".agents/skills",
        settings=".codex/hooks.json",
        events={"UserPromptSubmit": "", "PostToolUse": "Edit|Write", "Stop": ""},
        entry=_in_a_shell,
        last_step="Codex runs a hook only once you have trusted it: start Codex and type /hooks.",
    ),
    "cursor": Agent(
        title="Cursor",
        skills=".cursor/skills",
        settings=".cursor/hooks.json",
        frame={"version": 1},
        events={"beforeSubmitPrompt": "", "postToolUse": "Write|Delete", "stop": ""},
        entry=_for_cursor,
    ),
    "copilot": Agent(
        title="Copilot",
        skills=".github/skills",
        settings=".github/hooks/tiebreak.json",
        frame={"version": 1},
        events={"UserPromptSubmit": "", "PostToolUse": "", "Stop": ""},
        entry=_for_copilot,
    ),
}


def hooks_to_paste(command: Command) -> dict[str, list[Json]]:
    """For Claude Code. Scripts take the command from these, so it is whole where one shell is."""
    claude = AGENTS["claude"]
    return (claude if command.is_on_windows else replace(claude, entry=_in_a_shell)).hooks(command)
