"""Two records that a merge has left in one file."""

import re

from tiebreak.features.decisions.parser.record import Record
from tiebreak.text.patterns import regex

_HUNK = regex(
    r"^<{7}[^\n]*\n(?P<ours>.*?)(?:^\|{7}.*?)?^={7}\r?\n(?P<theirs>.*?)^>{7}[^\n]*\n?",
    re.MULTILINE | re.DOTALL,
)


def parted(record: Record) -> tuple[str, str] | None:
    """The raw text of each, be they one after the other or between git's conflict markers."""
    titles = record.own_titles
    if len(titles) < 2:
        return None
    source = record.document.source
    if _HUNK.search(source.raw):
        return _HUNK.sub(r"\g<ours>", source.raw), _HUNK.sub(r"\g<theirs>", source.raw)
    cut = source.raw_offset(titles[1].line, 1)
    return source.raw[:cut], source.raw[cut:]
