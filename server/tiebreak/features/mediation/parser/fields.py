"""Labelled values in a conclusion or a brief, and the blanks that stand for them."""

import re
from collections.abc import Sequence

from tiebreak.documents.labelled import is_placeholder
from tiebreak.documents.lines import Line
from tiebreak.documents.links import path_in
from tiebreak.documents.spans import Span

PENDING = "[pending]"


def is_filled(words: str) -> bool:
    """`Pending a licence, launch in May` is an answer. `Pending` is not."""
    is_short = len(words.split()) <= 3 or words.startswith("[")
    return not (is_short and is_placeholder(words))


def is_pending(words: str) -> bool:
    return PENDING in words.lower()


def is_given(words: str) -> bool:
    """A blank counts, since it has a rule of its own."""
    return is_filled(words) or is_pending(words)


def field(lines: Sequence[Line], label: str) -> Span | None:
    """The value under the first label that starts with a pattern."""
    for index, line in enumerate(lines):
        if re.match(label, line.label or (line.text.lower() if line.stands_out else "")):
            return value_at(lines, index)
    return None


def value_at(lines: Sequence[Line], index: int) -> Span:
    """It may be on the next line."""
    line, below = lines[index], lines[index + 1] if index + 1 < len(lines) else None
    if line.value.words or below is None or below.level:
        return line.value
    return below.span if is_under(below, line) or not below.label else line.value


def path_at(value: Span) -> str:
    """The file that a value names, or links to."""
    return path_in(value.section.text[value.start :].partition("\n")[0])


def is_under(line: Line, lead: Line) -> bool:
    return line.depth > lead.depth or line.is_item > lead.is_item


def lines_under(lines: Sequence[Line], index: int) -> Sequence[Line]:
    """What is listed below a label."""
    later = range(index + 1, len(lines))
    end = next((at for at in later if not is_under(lines[at], lines[index])), len(lines))
    return lines[index + 1 : end]
