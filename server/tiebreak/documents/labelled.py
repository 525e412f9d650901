"""Lines such as `**Verdict**: …`, as sections and records hold them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.text.blocks import blank
from tiebreak.text.inline import unescaped
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

_COMMENT = regex(r"(?<!\\)<!--.*?(?:-->|\Z)", re.DOTALL)
_LABEL = regex(
    r"^[ \t]*+(?:[-*+][ \t]++)?(?:\*\*|__)?(?P<label>[A-Za-z][A-Za-z -]{0,24})"
    r"(?:\*\*|__)?(?: \(.{0,400}?\))?[ \t]*:(?:\*\*|__)?"
    r"|^ {0,3}(?:#{1,6} |-{3,}|</?[a-z])",
    re.MULTILINE,
)
_UNFILLED = regex(
    r"\W*$|\[[^\]]*\]\W*$|\W*(?:pending|tb[acd]|to ?do|undecided|unresolved|not (?:yet )?decided"
    r"|to be (?:decided|determined|filled)|(?:open|none|n/a)\W*$|none yet)(?!\w)",
    re.IGNORECASE,
)
_BLANK = regex(r"\[[^\]]*\]|\W*(?:\w*|To be filled in)\W*")
_PARAGRAPH_END = regex(r"\n[ \t]*\n")


class Field(NamedTuple):
    label: str  # in lower case
    value: str  # the words of the first paragraph after it
    start: int  # of what follows the label on its own line
    end: int

    @property
    def is_filled(self) -> bool:
        return not is_placeholder(self.value)

    def is_blank_in(self, text: str) -> bool:
        """`[pending]` may be written over. `TBD, ask legal` is someone's note."""
        return not self.is_filled and bool(_BLANK.fullmatch(text, self.start, self.end))


def fields_in(text: str) -> Iterator[Field]:
    text = without_comments(text)
    labels = list(_LABEL.finditer(text))
    for found, following in zip(labels, [*labels[1:], None], strict=False):
        if found["label"]:
            rest = text[found.end() : following.start() if following else None]
            line = rest.partition("\n")[0].rstrip()
            end = found.end() + len(line)
            value = unescaped(_PARAGRAPH_END.split(rest.strip(), 1)[0][:2000])
            yield Field(found["label"].strip().lower(), value, end - len(line.lstrip()), end)


def labelled(text: str) -> Iterator[tuple[str, str]]:
    return ((field.label, field.value) for field in fields_in(text))


def filled(text: str, *labels: str) -> str:
    """The first value under one of the labels that is more than a placeholder."""
    return next((f.value for f in fields_in(text) if f.label in labels and f.is_filled), "")


def is_placeholder(words: str) -> bool:
    return bool(_UNFILLED.match(words))


def without_comments(text: str) -> str:
    """Plain text, with every offset as it was."""
    return _COMMENT.sub(lambda found: blank(found[0]), plain(text))
