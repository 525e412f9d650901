"""Tells two statements about one thing from one template filled in for two things."""

import re

from tiebreak.documents.section import Statement
from tiebreak.language.setting import heading_topic, lead_topic, surroundings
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
