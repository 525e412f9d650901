"""A field, flag or other named thing that is called optional, or required."""

import re
from collections.abc import Iterator

from tiebreak.formats.section import Form, Section, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import is_binding, is_test_data
from tiebreak.language.words import COMMON, STRUCTURE, Words, stems, words
from tiebreak.text.patterns import regex

_NEED = r"(?P<need>optional|required|mandatory)"
_WORD = r"(?!(?:an?|the|and|or|for|to|in|on|of|with|by|if|when|is|are|that|be|as|but|from)\b)[\w-]+"
_THING = rf"(?P<thing>`[^`]+`|{_WORD}(?: {_WORD}){{0,2}})"
_KIND = r"(?: (?:field|flag|option|param(?:eter)?|argument|property|key|header|column|input)s?)?"
_SAYS = tuple(
    regex(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:\b(?:an?|the|with|and|add|supports?|accepts?) |^){_NEED} {_THING}",
        rf"(?<![\w`-]){_THING}{_KIND}(?: is| are| be|:)? \(?{_NEED}\b(?! `)",
    )
)
_MAY_SAY = regex(_NEED, re.IGNORECASE)
_QUALIFIED = regex(r"\b(?:if|when|unless|only|not?|never|otherwise|was|were|now|make)\b|n't", re.I)
_KINDS = stems("field flag option parameter argument property key header column input")


class Need(Claim):
    """Its span is the word `optional` or `required`."""

    thing: str
    key: Words
    is_optional: bool


@per_statement
def needs(statement: Statement) -> Iterator[Need]:
    text = statement.text
    if statement.form in (Form.CODE, Form.ROW, Form.HEADING) or not _MAY_SAY.search(text):
        return
    if not is_binding(statement) or is_test_data(statement) or _QUALIFIED.search(text):
        return
    for found in (found for pattern in _SAYS for found in pattern.finditer(text)):
        thing = found["thing"]
        is_flag = thing.startswith(("`--", "--"))
        key = Words([thing.strip("`").split()[0]]) if is_flag else words(thing) - _KINDS
        # One plain word, such as `name`, is a field of many things.
        if is_flag or (len(key) > 1 and key - COMMON - STRUCTURE):
            is_optional = found["need"].lower() == "optional"
            yield Need(statement, *found.span("need"), thing, key, is_optional)


def needs_by_thing(section: Section) -> list[tuple[Words, Need]]:
    return [(need.key, need) for need in needs(section)]
