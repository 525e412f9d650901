"""The words of a statement that name what will not be built, or what will."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from tiebreak.documents.roles import BINDING, Role
from tiebreak.documents.section import Form, Statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import clauses
from tiebreak.text.patterns import regex

RULED_OUT = (Role.OUT_OF_SCOPE, Role.REJECTED)

_ITEM = regex(r"(?:(?!, | or )[^:])+")
_FORBIDS = regex(r"\W*(?:do not|don't|never|no \w)", re.IGNORECASE)
_PUTS_OFF = regex(
    r"\b(?:future|(?<!any )deferred(?! \w+s\b)|out of scope|not (?:supported|in scope))\b"
    r"|(?:[—:-]|\b(?:stays?|remains?)) +(?:unchanged|untouched)\b",
    re.IGNORECASE,
)
_REJECTED = regex(r"\brejected\b", re.IGNORECASE)
_DENIED = regex(r"\b(?:must|shall|will) not ((?:(?!\. )[^,;()—|]){1,60})", re.IGNORECASE)
_DISCLAIMS = regex(
    r"(?<!-)\b(?:not?|never|nothing|without|nor|future|later|defer\w*|out of scope|reserved"
    r"|instead of|rather than|unchanged|exclud\w+)\b(?!-)|n't\b",
    re.IGNORECASE,
)
_REACH = 60  # characters before a phrase, in which a negation may bear on it


class Strength(Enum):
    LISTED = auto()  # among non-goals or rejected options
    FORBIDDEN = auto()  # the point of its sentence


def exclusions(statement: Statement) -> Iterator[tuple[Claim, Strength]]:
    text, role = statement.text, statement.role
    if statement.form is Form.HEADING:
        return
    if role in RULED_OUT or (role is Role.OPTION and _is_turned_down(statement)):
        yield from ((item, Strength.LISTED) for item in _items(statement))
    elif role in BINDING or role is Role.PITFALL:
        if _FORBIDS.match(text, statement.body) or _PUTS_OFF.search(text):
            yield from ((item, Strength.FORBIDDEN) for item in _items(statement))
        elif role in BINDING:
            for found in _DENIED.finditer(text):
                yield Claim(statement, *found.span(1)), Strength.FORBIDDEN


def builds(statement: Statement) -> Iterator[Claim]:
    is_said = statement.role in BINDING and statement.form is not Form.HEADING
    if is_said and not _DISCLAIMS.search(statement.text):
        yield from (Claim(statement, *span) for span in clauses(statement))


def disclaims(phrase: Claim) -> bool:
    """True where the phrase is itself denied or put off."""
    statement = phrase.statement
    start = max((a for a, _ in clauses(statement) if a <= phrase.start), default=0)
    found = _DISCLAIMS.search(statement.text, max(start, phrase.start - _REACH), phrase.end)
    return bool(found) or statement.role not in BINDING


def _is_turned_down(statement: Statement) -> bool:
    block = statement.block
    return bool(_REJECTED.search(statement.section.text, block.start, block.end))


def _items(statement: Statement) -> Iterator[Claim]:
    for start, end in clauses(statement):
        yield from (Claim(statement, *i.span()) for i in _ITEM.finditer(statement.text, start, end))
