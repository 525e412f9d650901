"""A conclusion as its parts, and what they state."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.lines import Line, field, lines_of
from tiebreak.features.mediation.parser.membership import CONCLUSION
from tiebreak.features.mediation.parser.outline import (
    EXPRESS,
    MAX_LEVEL,
    NUMBERED,
    Part,
    form_named,
    part_named,
)
from tiebreak.features.mediation.parser.scoring import Table, tables_in, team_name
from tiebreak.findings import Location
from tiebreak.text.patterns import regex

TEAMS = ("Alpha", "Beta")

_MODE = regex(
    r"(?P<WEIGHTED>\bweighted|\bscoring)|(?P<QUALITATIVE>\bqualitative)"
    r"|(?P<BOTH>\bboth\b|\bsynthesis\b)",
    re.IGNORECASE,
)
_TEAM = regex(r"position\s*[:—–-]\s*(.{1,60}?)\s*(?::|$)|(team [^:—–(]{1,40})", re.IGNORECASE)


class Mode(StrEnum):
    WEIGHTED = "weighted"
    QUALITATIVE = "qualitative"
    BOTH = "both"

    @property
    def written(self) -> str:
        return "Weighted Scoring" if self is Mode.WEIGHTED else self.capitalize()


def mode_named(words: str) -> Mode | None:
    """None also for a template's list of all three."""
    named = {Mode[found.lastgroup or ""] for found in _MODE.finditer(words.partition("(")[0])}
    if len(named) > 1:
        return None if words.count("/") > 1 else Mode.BOTH
    return next(iter(named), None)


class Chapter(Struct, frozen=True, eq=False, dict=True):
    """One part: its section, and those below it."""

    sections: tuple[Section, ...]

    @cached_property
    def heading(self) -> Line:
        return lines_of(self.sections[0])[0]

    @cached_property
    def lines(self) -> list[Line]:
        return [line for section in self.sections for line in lines_of(section)][1:]


class Conclusion(Struct, frozen=True, eq=False, dict=True):
    document: Document
    title: Line
    parts: dict[Part, Chapter]
    is_express: bool

    def at(self, span: Span) -> Location:
        return self.document.locate(span.section, span.start, span.end)

    def lines(self, part: Part) -> Sequence[Line]:
        return self.parts[part].lines if part in self.parts else ()

    def field(self, part: Part, label: str) -> Span | None:
        return field(self.lines(part), label)

    def heading(self, part: Part) -> Span:
        """Where to say that a part lacks something, or is itself lacking."""
        return (self.parts[part].heading if part in self.parts else self.title).span

    @cached_property
    def table(self) -> Table | None:
        own = self.parts[Part.SCORES].sections if Part.SCORES in self.parts else ()
        sections = own or [
            self.document.sections[index] for index in self.document.extents[CONCLUSION]
        ]
        return next((table for section in sections for table in tables_in(section)), None)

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
        if self.is_express:
            return EXPRESS
        is_scored = self.mode in (Mode.WEIGHTED, Mode.BOTH)
        return tuple(part for part in NUMBERED if is_scored or part is not Part.SCORES)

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
        lines = [line for chapter in self.parts.values() for line in chapter.lines]
        labels = " ".join(line.text if line.is_header else line.label for line in lines).lower()
        return not labels.strip() or bool(
            re.search(r"\b(?:justification|stronger|strengths|weight|criteri(?:a|on))\b", labels)
            or re.search(r"\b(?:evaluation|mode|thesis|answer|question|owner|timeline)\b", labels)
        )


@per_document
def conclusion_in(document: Document) -> Conclusion | None:
    sections = [
        s for index in document.extents[CONCLUSION] if lines_of(s := document.sections[index])
    ]
    if not sections:
        return None
    members: dict[Part, list[Section]] = {}
    current: list[Section] = []
    level = MAX_LEVEL
    for section in sections:
        heading = section.heading
        part = part_named(heading.title) if heading else None
        # An appendix has risks and action items of its own.
        is_below = bool(current) and (heading is None or heading.level > level)
        is_apart = part in (Part.APPENDIX, Part.ENVELOPE, Part.SCORES, Part.ACTIONS)
        is_last = any(current is members.get(each) for each in (Part.APPENDIX, Part.ENVELOPE))
        is_nested = is_below and (not is_apart or (is_last and part is not Part.ENVELOPE))
        if heading and part and part not in members and not is_nested:
            members[part] = current = [section]
            level = heading.level
        elif is_below:
            current.append(section)
        else:
            current = []
    title = lines_of(sections[0])[0]
    is_express = form_named(title.text) == "express" or (
        Part.VERIFICATION in members and Part.ANALYSIS not in members
    )
    parts = {part: Chapter((*own,)) for part, own in members.items()}
    return Conclusion(document, title, parts, is_express)
