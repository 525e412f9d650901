"""Dependencies under a label or in a column: `**Depends on:** Task 2`."""

from collections.abc import Iterator

from tiebreak.documents.section import Form, Statement
from tiebreak.documents.task_ids import (
    NUMBER,
    PLAN_ID,
    Mention,
    Reference,
    is_roadmap,
    key_of,
    mentions_in,
    span_in,
)
from tiebreak.features.tasks.parser.entries import NEEDS_LABEL, is_dependency_label
from tiebreak.features.tasks.parser.relations import caseless, edges_of, firm_part
from tiebreak.features.tasks.parser.wording import CUE
from tiebreak.text.blocks import blanked
from tiebreak.text.patterns import regex

_BRACKETS = regex(r"\((?:[^()]|\([^()]*\))*\)")
_END_OF_VALUE = caseless(
    r"\b(?:none|nothing|no|not|n/a|independent\w*|parallel|before|(?:un)?blocks|enables|but|or|if"
    r"|optional\w*|soft|ideally|alongside|by|depends?(?! on)|which|so)\b|[;—→]|->| [–-] "
)
_BEFORE_VALUE = caseless(
    r"(?:^|[,+&]|\band)\W*(?:(?:requires|needs|after|depends on|all of|completion of) +)?$"
)
_BARE_VALUE = regex(rf"[\s\[#]*{NUMBER}(?:(?:[\s,#&–-]|and)+{NUMBER})*[\s\].]*")
# What a sentence would not give: bare numbers, and the label's short form.
_IN_TITLE = caseless(
    r"[(\[](?:(?:depends on|blocked by):? (\d[\d., ]*(?:and [\d.]+)?)|deps?: ([^()\[\]]+))[)\]]"
)
# `**Size:** S | **Depends on:** Task 2`. In such a line or table, `Dependencies: 3` is a count.
_COUNT = caseless(r"\W*dependencies\W*\d")
_LATER_FIELD = caseless(r"[|·•] +(depends on|dependencies|blocked by) *:([^|·•]*)")
_BARE_RANGE = regex(rf"({NUMBER})(?: ?[-–] ?({NUMBER}))?")


def continues_field(statement: Statement) -> bool:
    parent = statement.parent
    return parent is not None and not statement.opens_block and is_dependency_label(parent.label)


def fields_in(statement: Statement) -> Iterator[tuple[str, int, int]]:
    """Each dependency label, with where its value starts and ends."""
    is_title = statement.checked is not None or statement.form is Form.HEADING
    parent = statement.parent
    if len(statement.cells) == 2 and NEEDS_LABEL.fullmatch(statement.label):
        if not _COUNT.match(statement.text):
            yield statement.label, *statement.cells[1][1:]
    elif statement.cells:
        yield from (cell for cell in statement.cells if is_dependency_label(cell.column))
    elif is_dependency_label(statement.label):
        yield statement.label, statement.body, len(statement.text)
    elif parent and is_dependency_label(parent.label) and parent.body >= len(parent.text):
        is_value = statement.opens_block and statement.form is Form.ITEM and not statement.label
        yield from [(parent.label, 0, len(statement.text))] if is_value else []
    elif statement.label and (later := _LATER_FIELD.search(statement.text)):
        if not _COUNT.match(later[0]):
            yield later[1], *later.span(2)
    elif is_title and (aside := _IN_TITLE.search(statement.text)):
        yield "deps", *aside.span(aside.lastindex or 0)


def values_in(statement: Statement, start: int, end: int, kind: str) -> Iterator[Mention]:
    text = blanked(_BRACKETS, statement.text[start:end])
    names_plans = is_roadmap(statement.section.path) and PLAN_ID.search(text)
    if _BARE_VALUE.fullmatch(text) and not names_plans:
        yield tuple(
            Reference(
                key_of(kind, found[1]),
                key_of(kind, found[2] or found[1]),
                span_in(statement, start + found.start(), start + found.end()),
            )
            for found in _BARE_RANGE.finditer(text)
        )
        return
    stop = _END_OF_VALUE.search(text)
    text = " " * start + text[: stop.start() if stop else None]
    for mention in mentions_in(statement, text):
        begin, finish = edges_of(statement, mention)
        relates_others = stop and not text[finish:].strip() and CUE.match(stop.string, stop.start())
        if relates_others or CUE.match(text[finish:].lstrip()):
            return
        if _BEFORE_VALUE.search(text[:begin]) and (firm := firm_part(statement, mention)):
            yield firm
