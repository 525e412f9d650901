"""Numbered headings that make a schedule of the tasks below them: `### Wave 2`, `## Sprint 3`."""

from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.documents.section import Form, Heading, Section
from tiebreak.documents.task_ids import STAGES, Mention, Reference, mentions_in
from tiebreak.features.tasks.parser.entries import Definition
from tiebreak.features.tasks.parser.orders import IN_TURN, NUMBERED_STEP
from tiebreak.features.tasks.parser.relations import caseless, edges_of, may_relate
from tiebreak.text.patterns import regex

_BEFORE_IDS = caseless(r"\W*(?:(?:tasks?|plans?|runs?|do|in parallel|parallel)\b\W*)?")
_AFTER_IDS = regex(r" *(?:$|[^\w\s'’]|[A-Z]|in parallel\b)")  # a title, and not a sentence
_AT_ONCE = caseless(r"(?<!not )(?<!not in )\b(?:parallel|concurrent(?:ly)?)\b(?! +(?:with|to))")


class Round(NamedTuple):
    above: tuple[Heading, ...]
    word: str
    rank: int
    tasks: Mention
    at_once: bool


def round_in(section: Section, entries: list[Definition]) -> Round | None:
    """The tasks that a section adds to the round that it is, or stands directly under."""
    for depth in range(len(section.trail))[:-3:-1]:
        title = section.trail[depth].title
        if named := NUMBERED_STEP.match(title):
            own = [e for e in entries if e.key.kind not in STAGES and _is_outermost(e)]
            tasks = [entry.reference for entry in own]
            is_nested = depth + 1 < len(section.trail)
            if is_nested:
                tasks = tasks[:1] if own and own[0].heads else []
            else:
                tasks += [each for each in _listed(section) if each not in tasks]
            at_once = bool(_AT_ONCE.search(title)) and not IN_TURN.search(title)
            word, rank = named["word"].lower(), int(named["rank"])
            return Round(section.trail[:depth], word, rank, (*tasks,), at_once) if tasks else None
    return None


def _is_outermost(entry: Definition) -> bool:
    parent = entry.statement.parent if entry.statement else None
    return parent is None or parent.listing is None


def _listed(section: Section) -> Iterator[Reference]:
    for statement in section.statements:
        if statement.form is Form.HEADING or statement.parent or not statement.opens_block:
            continue
        for mention in mentions_in(statement)[:1] if may_relate(statement) else ():
            start, end = edges_of(statement, mention)
            text = statement.text
            if _BEFORE_IDS.fullmatch(text, 0, start) and _AFTER_IDS.match(text, end):
                yield from (each for each in mention if each.first.kind not in STAGES)
