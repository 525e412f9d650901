"""Puts Tiebreak's hooks into an agent's JSON settings, or takes them out, and keeps the rest."""

import json
import re
from collections.abc import Mapping
from typing import Any

from tiebreak.agents.hosts import Json

_BOM = "\ufeff"
_INDENT = re.compile(r'^[ \t]+(?=")', re.MULTILINE)
# The whole command, so that a user's own script which also calls Tiebreak is left alone.
_PROGRAM = r"""(?:& )?(?:'.*{0}'|"[^"]*{0}"|[^\s;&|]*{0})"""
_TIEBREAK = _PROGRAM.format(r"(?<![\w.-])tiebreak(?:\.exe)?")
_OURS = re.compile(rf"(?:{_TIEBREAK}|{_PROGRAM.format('')} -P -m tiebreak) hook(?: --review)?")


class BadSettingsFile(ValueError):
    """`str()` says what is wrong with the file."""


def with_hooks(text: str, hooks: Mapping[str, list[Json]], frame: Json) -> str:
    """With these in place of Tiebreak's earlier ones. Empty where nothing is left to keep."""
    before = _parsed(text)
    events = {}
    for event, entries in before.get("hooks", {}).items():
        others = [kept for each in entries for kept in _without_ours(each)]
        wanted = hooks.get(event, [])
        is_current = len(entries) == len(others) + len(wanted) and all(x in entries for x in wanted)
        if others or wanted or not entries:
            events[event] = entries if is_current and others != entries else [*others, *wanted]
    events |= {event: entries for event, entries in hooks.items() if event not in events}
    if events == before.get("hooks", {}):
        return text
    missing = {key: value for key, value in frame.items() if hooks and key not in before}
    after = {**missing, **before, "hooks": events}
    if not events:
        del after["hooks"]
    return "" if after in ({}, frame) else _written_like(text, after)


def _parsed(text: str) -> Json:
    try:
        data = json.loads(text.removeprefix(_BOM).strip() or "{}", object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise BadSettingsFile(
            f"line {error.lineno} is not plain JSON, which has no comments or trailing commas "
            f"({error.msg})"
        ) from error
    except RecursionError as error:
        raise BadSettingsFile("it is nested too deeply") from error
    if not isinstance(data, dict):
        raise BadSettingsFile("it is not a JSON object")
    events = data.get("hooks", {})
    if not (isinstance(events, dict) and all(isinstance(x, list) for x in events.values())):
        raise BadSettingsFile("its `hooks` is not an object with a list for each event")
    return data


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise BadSettingsFile(f"it has the key {json.dumps(key)} twice, and one would be lost")
        found[key] = value
    return found


def _without_ours(entry: object) -> list[object]:
    """An entry is a handler, or a group of them."""
    if not isinstance(entry, dict):
        return [entry]
    if isinstance(handlers := entry.get("hooks"), list) and handlers:
        others = [kept for each in handlers for kept in _without_ours(each)]
        return [{**entry, "hooks": others}] if others else []
    command = entry.get("command") or entry.get("bash")
    if isinstance(arguments := entry.get("args"), list):
        command = " ".join([f"'{command}'", *map(str, arguments)])
    return [] if isinstance(command, str) and _OURS.fullmatch(command.strip()) else [entry]


def _written_like(text: str, data: Json) -> str:
    indent = _INDENT.search(text)
    written = json.dumps(data, indent=indent[0] if indent else 2, ensure_ascii=False)
    written = written.encode(errors="backslashreplace").decode()  # half of an escaped pair
    written += "\n" * (text.endswith("\n") or not text.strip())
    return _BOM * text.startswith(_BOM) + written.replace("\n", "\r\n" if "\r\n" in text else "\n")
