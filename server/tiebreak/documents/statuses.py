"""The status that a document gives itself."""

import re
from typing import NamedTuple

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.section import Section, per_section
from tiebreak.documents.spans import Span
from tiebreak.text.patterns import regex

_FIRST_SECTIONS = 5  # further down, a status is that of a part
_STATUS = regex(
    r"^(?:[-*+>#| \t_]*status[*_ \t]*[:|]|#+[ \t]+status[ \t]*\n\s*+)[^\w\n|]*+_*+"
    r"(?P<value>[^\W_](?:[^\n|]*[^\s|*_\"'`])?)",
    re.IGNORECASE | re.MULTILINE,
)


class Status(NamedTuple):
    value: str  # in lower case, with spaces between its words
    at: Span


@per_document
def status_of(document: Document) -> Status | None:
    """From its front matter, a label, a table's row or a heading near its top."""
    return next(filter(None, map(_status_in, document.sections[:_FIRST_SECTIONS])), None)


def plain_status(written: str) -> str:
    return " ".join(re.sub(r"[-_*`]", " ", written.lower()).split())


@per_section
def _status_in(section: Section) -> Status | None:
    found = _STATUS.search(section.text) if len(section.trail) < 2 else None
    if found is None:
        return None
    return Status(plain_status(found["value"]), Span(section, *found.span("value")))
