"""Which Markdown files a tool has just changed, and what its event says of their earlier text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from tiebreak.agents.events import Event

T = TypeVar("T")

# Copilot sends every tool's event, whatever the settings ask for.
_EDITS = re.compile(r"edit|write|create|replace|patch|delete", re.IGNORECASE)
_PATH_KEYS = ("file_path", "filePath", "path", "files")
_FILE_IN_A_PATCH = re.compile(
    r"^\*\*\* (Add|Update|Delete) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?", re.MULTILINE
)


class Edited(Struct, frozen=True):
    file: Path
    # From the text as it is now, with LF endings. None where the event does not settle it.
    undo: Callable[[str], str | None] = lambda _: None
    may_be_new: bool = False  # it was written whole, and the event does not say over what
    moved_from: Path | None = None


class _Replacement(Struct):
    old_string: str = ""
    new_string: str = ""
    replace_all: bool = False


class _Input(_Replacement):
    edits: list[_Replacement] = []


class _Hunk(Struct, rename="camel"):
    new_start: int
    lines: list[str]


class _Response(Struct, rename="camel"):
    type: str = ""
    original_file: str | None = None
    structured_patch: list[_Hunk] = []


def edited_in(event: Event) -> list[Edited]:
    tool = event.tool_name or ""
    if not _EDITS.search(tool):
        return []
    if tool == "apply_patch":
        bare = event.tool_input if isinstance(event.tool_input, str) else ""
        found = [*_patched(event.given("command") or event.given("input") or bare, event)]
    else:
        given, response = _as(_Input, event.tool_input), _as(_Response, event.tool_response)
        for old, new in (("oldString", "newString"), ("old_str", "new_str")):  # Copilot's
            if event.given(old):
                given = _Input(event.given(old), event.given(new))
        undo = partial(_undone, given.edits or [given], response)
        may_be_new = tool in ("Write", "create_file", "create") and not response.type
        paths = dict.fromkeys(_paths_in(event.tool_input))
        found = [Edited(event.file(path), undo, may_be_new) for path in paths]
    return [each for each in found if each.file.suffix.lower() in (".md", ".markdown")]


def _as(shape: type[T], value: Any) -> T:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:  # no host promises this shape
        return shape()


def _paths_in(value: Any, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        yield from (path for name, each in value.items() for path in _paths_in(each, name))
    elif isinstance(value, list):
        yield from (path for each in value for path in _paths_in(each, key))
    elif isinstance(value, str) and key in _PATH_KEYS:
        yield value


def _undone(replacements: Sequence[_Replacement], response: _Response, text: str) -> str | None:
    if response.original_file is not None:
        return response.original_file
    if response.type == "create":
        return ""
    if response.structured_patch:
        return _without_hunks(text, response.structured_patch)
    return _unreplaced(replacements, text)


def _unreplaced(replacements: Sequence[_Replacement], text: str) -> str | None:
    for each in reversed(replacements):
        places = text.count(each.new_string) if each.new_string else 0
        if places != 1 and not (places and each.replace_all):
            return None
        text = text.replace(each.new_string, each.old_string)
    return text


def _without_hunks(text: str, hunks: Sequence[_Hunk]) -> str:
    now, before, done = text.split("\n"), [], 0
    for hunk in hunks:
        start = max(hunk.new_start - 1, done)
        before += now[done:start]
        done = start
        for line in hunk.lines:
            if line.startswith("-"):
                before.append(line[1:])
            elif line.startswith(" "):
                before += now[done : done + 1]
            done += line.startswith((" ", "+"))
    return "\n".join([*before, *now[done:]])


def _patched(patch: str, event: Event) -> Iterator[Edited]:
    patch = patch.replace("\r\n", "\n").partition("\n*** End Patch")[0] + "\n"
    for head, following in pairwise([*_FILE_IN_A_PATCH.finditer(patch), None]):
        assert head is not None
        file = event.file(head[2].strip())
        if head[1] != "Update":
            yield Edited(file, may_be_new=head[1] == "Add")
            continue
        undo = partial(_unpatched, patch[head.end() : following.start() if following else None])
        if head[3]:
            yield Edited(event.file(head[3].strip()), undo, moved_from=file)
        else:
            yield Edited(file, undo)


def _unpatched(body: str, text: str) -> str | None:
    """Its hunks have no line numbers, so each must fit in just one place."""

    def side(hunk: str, marks: tuple[str, ...]) -> str:
        lines = [line[1:] for line in hunk.split("\n")[:-1] if line[:1] in marks]
        return "\n".join(["", *lines, ""])

    hunks = filter(str.strip, re.split(r"(?m)^@@.*\n", body))
    steps = [_Replacement(side(x, ("", " ", "-")), side(x, ("", " ", "+"))) for x in hunks]
    before = _unreplaced(steps, "\n" + text.removesuffix("\n") + "\n")
    return before and before[1:]
