"""A conclusion as its parts, and what they state."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.lines import Line, lines_of
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.blanks import Frame
from tiebreak.features.mediation.parser.brief import Brief, Mode, mode_named
from tiebreak.features.mediation.parser.fields import PENDING, field
from tiebreak.features.mediation.parser.membership import CONCLUSION
from tiebreak.features.mediation.parser.outline import Part, form_named, part_named, parts_needed
from tiebreak.features.mediation.parser.scoring import Table, tables_in, team_name
from tiebreak.findings import Edit, Location
from tiebreak.text.patterns import regex

TEAMS = ("Alpha", "Beta")

_TEAM = regex(r"position\s*[:—–-]\s*(.{1,60}?)\s*(?::|$)|(team [^:—–(]{1,40})", re.IGNORECASE)
_ENGLISH = regex(
    r"\b(?:justification|stronger|strengths|weight|criteri(?:a|on)|evaluation|mode|thesis|answer"
    r"|question|owner|timeline)\b"
)


class Case(Struct, frozen=True, eq=False, dict=True):
    """A file with a scoring table, which may stand outside any conclusion."""

    document: Document

    def at(self, span: Span) -> Location:
        return self.document.locate(span.section, span.start, span.end)

    def edit(self, span: Span, markdown: str) -> Edit:
        """Keeps a space between the words and a colon or bar that was left bare."""
        is_tight = span.start == span.end and span.section.text[span.start - 1] != " "
        return Edit(self.at(span), f" {markdown}" if is_tight else markdown)

    @property
    def tables(self) -> list[Table]:
        return [table for table in self.document.collect(tables_in) if table.is_unmistakable]

    @property
    def conclusion(self) -> "Conclusion | None":
        return self if isinstance(self, Conclusion) else None


class Conclusion(Case, frozen=True, eq=False, dict=True):
    brief: Brief | None
    title: Line
    parts: dict[Part, list[Section]]  # each part's own, and those below it
    is_express: bool
    derived: dict[object, Any] = {}

    def lines(self, part: Part) -> Sequence[Line]:
        """Without its heading."""
        return [line for section in self.parts.get(part, ()) for line in lines_of(section)][1:]

    def field(self, part: Part, label: str) -> Span | None:
        return field(self.lines(part), label)

    def heading(self, part: Part) -> Line:
        """Where to say that a part lacks something, or is itself lacking."""
        return lines_of(self.parts[part][0])[0] if part in self.parts else self.title

    def place_of(self, part: Part) -> Span:
        return self.heading(part).span

    def blanks_in(self, part: Part) -> int:
        if part is Part.SCORES and self.table:
            return sum(cell.is_blank for row in self.table.rows for cell in row.scores)
        return sum(line.text.lower().count(PENDING) for line in self.lines(part))

    def end_of(self, part: Part) -> Location:
        section = self.parts[part][-1]
        end = len(section.text.rstrip().removesuffix("\n\n---").rstrip())
        return self.at(Span(section, end, end))

    def appended(self, part: Part, text: str) -> Edit:
        return Edit(self.end_of(part), f"\n\n{text}")

    def inserted(self, part: Part, body: str = "", mark: str = "") -> Edit:
        """A new part, after the nearest that comes before it. With no body, it has blanks."""
        text = self.frame.part(part, body, mark)
        before = [each for each in [*Part][: [*Part].index(part)] if each in self.parts]
        if before:
            return self.appended(before[-1], text)
        return Edit(self.at(Span(next(iter(self.parts.values()))[0], 0, 0)), f"{text}\n\n")

    @property
    def frame(self) -> Frame:
        level = self.heading(next(iter(self.parts))).level if self.parts else 2
        return Frame(level, self.teams, self.is_express)

    @cached_property
    def table(self) -> Table | None:
        everywhere = (self.document.sections[at] for at in self.document.extents[CONCLUSION])
        sections = self.parts.get(Part.SCORES) or everywhere
        return next((table for section in sections for table in tables_in(section)), None)

    @property
    def tables(self) -> list[Table]:
        return [self.table] if self.table else []

    @property
    def stated_brief(self) -> Span | None:
        return self.field(Part.PARAMETERS, "(?:research |interview )?brief$")

    @property
    def stated_mode(self) -> Span | None:
        return self.field(Part.PARAMETERS, r"(?:evaluation )?mode\b")

    @cached_property
    def mode(self) -> Mode | None:
        return mode_named(stated.words) if (stated := self.stated_mode) else None

    @cached_property
    def teams(self) -> tuple[str, ...]:
        if self.table:
            return self.table.teams
        for part in (Part.ANALYSIS, Part.STRENGTHS):
            found = (_TEAM.match(line.text) for line in self.lines(part) if line.stands_out)
            names = dict.fromkeys(team_name((each[1] or each[2]).strip()) for each in found if each)
            if len(names) >= len(TEAMS):
                return (*names,)[: len(TEAMS)]
        return TEAMS

    def teams_in(self, words: str) -> list[int]:
        """Those that it names, in that order."""
        found = (
            # A team called A is not every `a`.
            (re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.I if name[1:] else 0), index)
            for index, name in enumerate(self.teams)
            if name
        )
        return [index for _, index in sorted((f.start(), index) for f, index in found if f)]

    @cached_property
    def needs(self) -> tuple[Part, ...]:
        return parts_needed(self.is_express, self.mode in (Mode.WEIGHTED, Mode.BOTH))

    @cached_property
    def missing(self) -> list[Part]:
        had = {*self.parts, *([Part.SCORES] if self.table else [])}
        return [part for part in self.needs if part not in had]

    @property
    def is_begun(self) -> bool:
        """True for an excerpt, or a draft that has hardly more than its title."""
        return 3 * len(self.missing) > 2 * len(self.needs)

    @cached_property
    def is_english(self) -> bool:
        """A translation keeps the headings. Its labels and wording cannot be checked."""
        lines = [line for part in self.parts for line in self.lines(part)]
        labels = " ".join(" ".join([line.label, *dict(line.cells)]) for line in lines)
        return not labels.strip() or bool(_ENGLISH.search(labels))


def conclusion_in(document: Document, brief: Brief | None) -> Conclusion | None:
    own = (document.sections[index] for index in document.extents[CONCLUSION])
    if not (sections := list(filter(lines_of, own))):
        return None
    parts: dict[Part, list[Section]] = {}
    current: list[Section] = []
    level = 0
    for section in sections:
        heading = section.heading
        part = part_named(heading.title) if heading else None
        # An appendix has risks and action items of its own.
        is_below = bool(current) and (heading is None or heading.level > level)
        is_apart = part in (Part.APPENDIX, Part.ENVELOPE, Part.SCORES, Part.ACTIONS)
        is_last = any(current is parts.get(each) for each in (Part.APPENDIX, Part.ENVELOPE))
        is_nested = is_below and (not is_apart or (is_last and part is not Part.ENVELOPE))
        if heading and part and part not in parts and not is_nested:
            parts[part] = current = [section]
            level = heading.level
        elif is_below:
            current.append(section)
        else:
            current = []
    title = lines_of(sections[0])[0]
    has_one_report = Part.VERIFICATION in parts and Part.ANALYSIS not in parts
    is_express = form_named(title.text) == "express" or has_one_report
    return Conclusion(document, brief, title, parts, is_express)
