"""The status that a document gives itself."""

import re
from enum import Enum
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

_FIRST_SECTIONS = 5  # further down, a status is that of a part
_ACCEPTED = regex(r"(?:accepted|approved|adopted|decided|implemented|active|final|agreed)\b")
_VALUE = r"[^\w\n|]*+_*+(?P<value>[^\W_](?:[^\n|]*[^\s|*_\"'`])?)"
_LABELLED = regex(rf"(?im)^[-*+>#| \t_]*status[*_ \t]*[:|]{_VALUE}")
_FIRST = regex(_VALUE)


class Status(NamedTuple):
    value: str  # in lower case, with spaces between its words
    at: Span

    @property
    def is_accepted(self) -> bool:
        return bool(_ACCEPTED.match(self.value))


class Stage(Enum):
    """How far a story or phase has come. Each value holds the words for it."""

    NOT_BEGUN = r"backlog|not started|pending|to ?do"
    DRAFTED = r"draft(?:ed)?|planning|ready to plan"
    READY = r"ready(?: for dev\w*| to execute|$)|approved|planned"
    UNDER_WAY = r"in ?progress|in development|executing"
    IN_REVIEW = r"(?:ready for |in )?(?:code )?review"
    DONE = r"done|completed?|shipped"


_STAGES = {stage: regex(rf"\W*(?:{stage.value})\b(?! *[/|] *[a-z])") for stage in Stage}


def stage_of(written: str) -> Stage | None:
    status = plain_status(written)
    return next((stage for stage, words in _STAGES.items() if words.match(status)), None)


@derived
def status_of(document: Document) -> Status | None:
    """From its front matter, a label, a table's row or a heading near its top."""
    return next(filter(None, map(_status_in, document.sections[:_FIRST_SECTIONS])), None)


def plain_status(written: str) -> str:
    return " ".join(re.sub(r"[-_*`]", " ", written.lower()).split())


@derived
def _status_in(section: Section) -> Status | None:
    text, below = plain(section.text), section.statements[1:2]
    found = _LABELLED.search(text)
    if not found and below and section.heading and bare_title(section.heading.title) == "status":
        found = _FIRST.match(text, below[0].start)
    if found is None or len(section.trail) > 1:
        return None
    return Status(plain_status(found["value"]), Span(section, *found.span("value")))
