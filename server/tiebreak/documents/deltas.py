"""OpenSpec's requirements, and what a change does to them."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

_DELTA = regex(
    r"(?P<top>(?:.*/)?openspec)/changes/(?P<change>(?!archive/)[^/]+)/(?P<spec>specs/.+)"
)
_OPERATION = regex(r"(?i)\W*(added|modified|removed|renamed) +requirements?\b")
_TITLE = regex(r"(?i)\W*requirement[*_ ]*: *(.+)")
_HEADING = regex(r"(?i)\s*#+[ \t*_]*requirement[*_ ]*:[*_ \t]*(?P<name>.*[^\s#*_])")
_LISTED = regex(
    r"(?im)^[-*+ \t_]*+(?:(?P<end>from|to)[*_]*:[*_ \t]*|(?<=[-*+][ \t]))`?#*[ \t]*requirement: *"
    r"(?P<name>[^\n]*[^\s`])"
)


class Operation(StrEnum):
    ADDED = "added"
    MODIFIED = "modified"
    REMOVED = "removed"
    RENAMED = "renamed"  # from this name
    NAMED = "named"  # the new name of one that is renamed


BRINGING = frozenset((Operation.ADDED, Operation.NAMED))


class Requirement(NamedTuple):
    key: str
    operation: Operation | None  # None in a base spec
    at: Span


def base_of(path: str) -> str | None:
    """The spec that a file of an open change is a delta to, whether or not that exists."""
    found = _DELTA.fullmatch(path)
    return f"{found['top']}/{found['spec']}" if found else None


def change_of(path: str) -> str:
    """The folder of the change that a delta belongs to."""
    found = _DELTA.fullmatch(path)
    return f"{found['top']}/changes/{found['change']}" if found else ""


def key_of(name: str) -> str:
    return " ".join(name.replace("`", "").replace("*", "").casefold().split()).rstrip(".")


def requirement_over(section: Section) -> str | None:
    """The key of the requirement that a section is, or is a scenario of."""
    return next((key_of(found[1]) for found in map(_TITLE.match, section.titles) if found), None)


def operation_over(section: Section) -> Operation | None:
    above = next(filter(None, map(_OPERATION.match, section.titles)), None)
    return Operation(above[1].lower()) if above else None


@derived
def requirements_in(section: Section) -> tuple[Requirement, ...]:
    return (*_requirements_in(section),)


def _requirements_in(section: Section) -> Iterator[Requirement]:
    operation = operation_over(section)
    if section.heading and (found := _HEADING.match(plain(section.text))):
        name = requirement_over(section) or key_of(found["name"])
        yield Requirement(name, operation, Span(section, *found.span("name")))
    elif operation in (Operation.REMOVED, Operation.RENAMED):
        for found in _LISTED.finditer(plain(section.text)):
            does = Operation.NAMED if (found["end"] or "").lower() == "to" else operation
            yield Requirement(key_of(found["name"]), does, Span(section, *found.span("name")))
