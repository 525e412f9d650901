"""`.pic/state.json` and its log. Other tools write both, so neither is ever reformatted."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from tiebreak.features.decisions.parser.record import Record, means_resolved, number_of
from tiebreak.findings import Location
from tiebreak.text.patterns import regex
from tiebreak.text.source import Source

STATE = ".pic/state.json"
LOG = ".pic/status-log.jsonl"
ESCALATED, RESOLVED = "conflict_escalated", "conflict_resolved"

_SPACE = regex(r"[\s\ufeff{,:]*")
_COLON = regex(r"\s*:\s*")
_COMMA = regex(r"[\s,]*")
_OPENING = '{"timestamp": "0000-00-00T00:00:00Z", "event": "conflict_'  # of a line of ours
_DIGIT = regex(r"\d")


class Listed(NamedTuple):
    """An entry of the state's `conflicts`."""

    number: int | None
    status: str
    summary: str
    decision: str
    rationale: str
    span: tuple[int, int]
    at: Location

    @property
    def is_resolved(self) -> bool:
        """Other tools have words of their own for an open one, such as `escalated`."""
        return means_resolved(self.status)

    def has_decision_of(self, record: Record) -> bool:
        """Another tool may leave the decision out, or word it in its own way."""
        said = record.decision, record.filled("rationale")
        return not (record.has_marker and self.decision) or (self.decision, self.rationale) == said


class Event(NamedTuple):
    name: str
    decision: str


class Workflow(Struct, frozen=True):
    text: str
    name: str
    phase: str
    is_active: bool
    conflicts: tuple[Listed, ...]


def read_workflow(text: str) -> Workflow:
    """Raises `ValueError` with what is wrong."""
    try:
        state = json.loads(text.removeprefix("\ufeff"))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(state, dict):
        raise ValueError("it is not a JSON object")
    conflicts = state.get("conflicts")
    if not isinstance(conflicts, list | None):
        raise ValueError("`conflicts` is not a list")
    name, phase = str(state.get("workflow") or ""), str(state.get("currentPhase") or "")
    is_active = state.get("initialized") is True and bool(name) and phase != "complete"
    return Workflow(text, name, phase, is_active, (*_entries(text),) if conflicts else ())


def last_events(lines: Iterable[str]) -> dict[int, Event]:
    """By record. A line that is not one of ours is none of our business."""
    events = {}
    for line in lines:
        try:
            event = json.loads(line.removeprefix("\ufeff")) if '"conflict_' in line else None
        except (ValueError, RecursionError):
            continue
        if isinstance(event, dict) and event.get("event") in (ESCALATED, RESOLVED):
            number = number_of(str(event.get("conflict")))
            if number is not None:
                events[number] = Event(event["event"], str(event.get("decision") or ""))
    return events


def mended(line: str) -> str:
    """A line of the log without any half-written event of ours. Other tools' lines stay."""
    if not line.startswith("{") or _is_json(line):
        return line
    # Another tool may have appended its event to the half.
    starts = (found.start() for found in re.finditer(r"\{", line))
    end = next((start for start in starts if _is_json(line[start:])), len(line))
    opening = _DIGIT.sub("0", line[:end].rstrip("\r\n")[: len(_OPENING)])
    return line[end:] if _OPENING.startswith(opening) else line


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def with_conflict(text: str, entry: Mapping[str, str]) -> str:
    """The state of an active workflow with one more conflict. No other character changes."""
    members = list(_members(text))
    newline = "\r\n" if "\r\n" in text else "\n"
    indented = re.search(r"\n([ \t]+)\"", text)
    outer, inner = (newline + indented[1], newline + indented[1] * 2) if indented else ("", "")
    item = inner + json.dumps(entry)
    spans = [(start, end) for name, start, end in members if name == "conflicts"]
    if not spans:
        end = members[-1][2]
        return f'{text[:end]},{outer}"conflicts": [{item}{outer}]{text[end:]}'
    start, end = spans[-1]
    if not json.loads(text[start:end]):
        return f"{text[:start]}[{item}{outer}]{text[end:]}"
    last = len(text[: end - 1].rstrip())
    return f"{text[:last]},{item}{text[last:]}"


def with_values(text: str, listed: Listed, values: Mapping[str, str]) -> str:
    """The state with these keys set in one entry. Its other keys stay as they are written."""
    start, end = listed.span
    entry = text[start:end] if text[start] == "{" else f'{{"id": {text[start:end]}}}'
    gap = found[0] if (found := re.search(r"\r?\n[ \t]*", entry)) else " "
    for name, value in values.items():
        members = list(_members(entry))
        spans = [(begin, stop) for key, begin, stop in members if key == name]
        begin, stop = spans[-1] if spans else (members[-1][2],) * 2
        opening = "" if spans else f",{gap}{json.dumps(name)}: "
        entry = f"{entry[:begin]}{opening}{json.dumps(value)}{entry[stop:]}"
    return text[:start] + entry + text[end:]


def _entries(text: str) -> Iterator[Listed]:
    start = [start for name, start, _ in _members(text) if name == "conflicts"][-1]
    decoder, at = json.JSONDecoder(), start + 1
    while text[start := _past(_COMMA, text, at)] != "]":
        entry, at = decoder.raw_decode(text, start)
        known = entry if isinstance(entry, dict) else {"id": entry}
        keys = "id", "status", "summary", "decision", "rationale"
        name, status, summary, decision, why = (str(known.get(key) or "") for key in keys)
        before = Source(text[: max(text.find(name, start, at), start)]).lines
        line, column = len(before), len(before[-1]) + 1
        place = Location(STATE, line, column, line, column + len(name), name)
        yield Listed(number_of(name), status.lower(), summary, decision, why, (start, at), place)


def _members(text: str) -> Iterator[tuple[str, int, int]]:
    """Each key of a valid JSON object, and where its value lies."""
    decoder, at = json.JSONDecoder(), 0
    while text[at := _past(_SPACE, text, at)] != "}":
        name, at = decoder.raw_decode(text, at)
        start = _past(_COLON, text, at)
        at = decoder.raw_decode(text, start)[1]
        yield name, start, at


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at
