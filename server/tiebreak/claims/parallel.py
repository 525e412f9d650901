"""Tells two statements about one thing from one template filled in for two things."""

import re

from tiebreak.formats.section import Statement
from tiebreak.language.setting import are_siblings, heading_topic, lead_topic, surroundings
from tiebreak.language.words import contrasted
from tiebreak.text.patterns import regex

_DIGITS = regex(r"\d+")
_SERIAL = regex(
    r"\b(?:phase|stage|tier|option|approach|version|scenario|case|v) ?(\d+|[A-D])\b", re.I
)


def are_different_cases(one: Statement, other: Statement) -> bool:
    """True under headings such as Development and Production, or Tier 1 and Tier 2."""
    if contrasted(surroundings(one), surroundings(other)):
        return True
    serials = [
        _SERIAL.search(s.section.titles[-1]) if s.section.titles else None for s in (one, other)
    ]
    return bool(serials[0] and serials[1] and serials[0][1] != serials[1][1])


def stand_in_parallel(one: Statement, other: Statement) -> bool:
    """True under sibling headings, or sibling items, that each name a topic of their own."""
    if one.section.path != other.section.path:
        return False
    if one.section.home == other.section.home:
        topics = lead_topic(one), lead_topic(other)
    elif one.section.trail[:-1] == other.section.trail[:-1]:
        topics = heading_topic(one.section), heading_topic(other.section)
    else:
        return one.section.titles[-1:] == other.section.titles[-1:]
    return bool(topics[0] - topics[1] and topics[1] - topics[0])


def may_differ(one: Statement, other: Statement) -> bool:
    """True where their places alone suggest that they speak of different things."""
    is_apart = are_siblings(one, other) or are_different_cases(one, other)
    return is_apart or stand_in_parallel(one, other)


def from_one_template(path: str, other: str) -> bool:
    """True for one file, and for files named alike but for their folder or number."""
    names = (_DIGITS.sub("", each.rpartition("/")[2]) for each in (path, other))
    return len(set(names)) == 1


def fill_one_template(one: Statement, other: Statement) -> bool:
    """True where both stand in parallel, among fields of which another also differs."""
    if not stand_in_parallel(one, other):
        return False
    mine, theirs = _fields_beside(one), _fields_beside(other)
    return any(label in theirs and theirs[label] != value for label, value in mine.items())


def _fields_beside(statement: Statement) -> dict[str, str]:
    beside = statement.listing.items if statement.listing else statement.section.statements
    return {
        each.label.lower(): each.text[each.body :]
        for each in beside[:50]
        if each.label and each is not statement
    }
