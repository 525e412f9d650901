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


class Ledger(Struct, frozen=True):
    """The records, beside what the state file and the log say of them."""

    records: tuple[Record, ...] = ()
    workflow: Workflow | None = None  # None where the state file is absent or damaged
    damage: str = ""  # what is wrong with the state file
    events: Mapping[int, Event] = {}  # the log's last word on each record
    torn: tuple[int, ...] = ()  # the log's lines that hold half an event

    def listed(self, number: int) -> list[Listed]:
        entries = self.workflow.conflicts if self.workflow else ()
        return [each for each in entries if each.number == number]

    def is_in_workflow(self, record: Record) -> bool:
        workflow = self.workflow
        is_under_way = bool(workflow and workflow.is_active and workflow.name == record.workflow)
        return is_under_way or bool(self.listed(record.number))

    def unlogged(self, record: Record) -> list[str]:
        """The events that the log owes a record."""
        last = self.events.get(record.number)
        owed = [] if last else [ESCALATED]
        is_logged = last and last.name == RESOLVED and last.decision in ("", record.decision)
        return [*owed, RESOLVED] if record.is_decided and not is_logged else owed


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
    newline = "\r\n" if "\r\n" in text else "\n"
    indented = re.search(r"\n([ \t]+)\"", text)
    outer, inner = (newline + indented[1], newline + indented[1] * 2) if indented else ("", "")
    item = inner + json.dumps(entry)
    span = _members(text).get("conflicts")
    if not (span and json.loads(text[span])):
        return _with_member(text, "conflicts", f"[{item}{outer}]", outer)
    last = len(text[: span.stop - 1].rstrip())
    return f"{text[:last]},{item}{text[last:]}"


def with_values(text: str, listed: Listed, values: Mapping[str, str]) -> str:
    """The state with these keys set in one entry. Its other keys stay as they are written."""
    start, end = listed.span
    entry = text[start:end] if text[start] == "{" else f'{{"id": {text[start:end]}}}'
    gap = found[0] if (found := re.search(r"\r?\n[ \t]*", entry)) else " "
    for name, value in values.items():
        entry = _with_member(entry, name, json.dumps(value), gap)
    return text[:start] + entry + text[end:]


def _with_member(text: str, name: str, value: str, gap: str) -> str:
    members = _members(text)
    if span := members.get(name):
        return text[: span.start] + value + text[span.stop :]
    end = max(each.stop for each in members.values())
    return f'{text[:end]},{gap}"{name}": {value}{text[end:]}'


def _entries(text: str) -> Iterator[Listed]:
    decoder, at = json.JSONDecoder(), _members(text)["conflicts"].start + 1
    while text[start := _past(_COMMA, text, at)] != "]":
        entry, at = decoder.raw_decode(text, start)
        known = entry if isinstance(entry, dict) else {"id": entry}
        keys = "id", "status", "summary", "decision", "rationale"
        name, status, summary, decision, why = (str(known.get(key) or "") for key in keys)
        before = Source(text[: max(text.find(name, start, at), start)]).lines
        line, column = len(before), len(before[-1]) + 1
        place = Location(STATE, line, column, line, column + len(name), name)
        yield Listed(number_of(name), status.lower(), summary, decision, why, (start, at), place)


def _members(text: str) -> dict[str, slice]:
    """Each key of a valid JSON object, and where its value lies."""
    decoder, at, members = json.JSONDecoder(), 0, {}
    while text[at := _past(_SPACE, text, at)] != "}":
        name, at = decoder.raw_decode(text, at)
        start = _past(_COLON, text, at)
        at = decoder.raw_decode(text, start)[1]
        members[name] = slice(start, at)
    return members


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at
