"""What GSD's roadmap and state file say of how far each phase has come."""

from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Section, Statement
from tiebreak.documents.spans import Span
from tiebreak.documents.statuses import Stage, stage_of
from tiebreak.documents.task_ids import Key, key_of, span_in
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

_NUMBER = r"(?P<number>\d{1,4}(?:\.\d{1,3})?)(?!\w|\.\d|[-–]\d)"
_PHASE = regex(rf"(?i)(?:\[.\]|\W)*phase {_NUMBER}")
_CELL = regex(rf"(?i)\W*(?:phase )?{_NUMBER}")
_AFTER_A_DASH = regex(r" [—–-]{1,3} {1,3}(?P<status>[^—–]{0,60}\w)\W{0,9}$")
_POSITION = regex(
    r"(?im)^[-*+ _]*(?:current )?(?P<label>phase|status)[*_]*:[*_ \t]*(?P<value>.*[^\s*_])"
)
_WHOLE_PHASE = regex(r"(?i)^\W*phase(?: [\d.]+)? ")


class Said(NamedTuple):
    phase: Key
    stage: Stage | None  # None for a box that is not ticked
    at: Span
    source: str  # a phase that one source lists twice belongs to two milestones


@derived
def stages_in(section: Section) -> list[Said]:
    return [*_in_position(section), *(x for each in section.statements for x in _in_line(each))]


def _in_line(line: Statement) -> Iterator[Said]:
    heading = _PHASE.match(line.section.titles[-1]) if line.section.titles else None
    if line.cells:
        columns = [bare_title(cell.column) or cell.column for cell in line.cells]
        first = _CELL.match(line.text, line.cells[0].start, line.cells[0].end)
        is_of_phases = columns[0] == "phase" or (columns[0] == "#" and _lists_phases(line.section))
        if first and is_of_phases and "status" in columns and "plan" not in columns:
            cell = line.cells[columns.index("status")]
            yield from _said(first["number"], line, cell.start, cell.end, "table")
    elif line.checked is not None and (found := _PHASE.match(line.text)):
        at = span_in(line, found.start("number") - len("phase "), found.end())
        yield Said(
            key_of("phase", found["number"]), Stage.DONE if line.checked else None, at, "box"
        )
    elif heading and line.label.lower() == "status":
        yield from _said(heading["number"], line, line.body, len(line.text), "heading")


def _lists_phases(section: Section) -> bool:
    return any("phase" in title.lower() for title in section.titles)


def _in_position(section: Section) -> Iterator[Said]:
    """`Status` there may be the plan's, so it counts as done only where it says so of the phase."""
    if not any("current position" in title.lower() for title in section.titles[-1:]):
        return
    lines = {m["label"].lower(): m for m in reversed([*_POSITION.finditer(plain(section.text))])}
    phase, status = lines.get("phase"), lines.get("status")
    number = _CELL.match(phase["value"]) if phase else None
    if not (phase and number):
        return
    key = key_of("phase", number["number"])
    dashed = _AFTER_A_DASH.search(section.text, *phase.span("value"))
    if dashed and (stage := stage_of(dashed["status"])):
        yield Said(key, stage, Span(section, *dashed.span("status")), "position")
        return
    named = _PHASE.search(status["value"]) if status else None
    if status and not (named and key_of("phase", named["number"]) != key):
        stage = stage_of(_WHOLE_PHASE.sub("", status["value"]))
        if stage and (stage is not Stage.DONE or "verif" not in status["value"].lower()):
            yield Said(key, stage, Span(section, *status.span("value")), "position")


def _said(number: str, line: Statement, start: int, end: int, source: str) -> Iterator[Said]:
    text = line.text[start:end]
    if stage := stage_of(text):
        at = span_in(line, end - len(text.lstrip()), start + len(text.rstrip()))
        yield Said(key_of("phase", number), stage, at, source)
