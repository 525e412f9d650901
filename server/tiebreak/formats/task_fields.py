"""Dependencies under a label or in a column: `**Depends on:** Task 2`."""

from collections.abc import Iterator

from tiebreak.formats.section import Form, Statement
from tiebreak.formats.task_entries import is_dependency_label
from tiebreak.formats.task_ids import NUMBER, Mention, Reference, key_of, mentions_in, span_in
from tiebreak.formats.task_relations import caseless, edges_of, firm_part
from tiebreak.formats.task_wording import CUE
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
_BARE_RANGE = regex(rf"({NUMBER})(?: ?[-–] ?({NUMBER}))?")


def continues_field(statement: Statement) -> bool:
    parent = statement.parent
    return parent is not None and not statement.opens_block and is_dependency_label(parent.label)


def fields_in(statement: Statement) -> Iterator[tuple[str, int, int]]:
    """Each dependency label, with where its value starts and ends."""
    parent = statement.parent
    if statement.cells:
        yield from (cell for cell in statement.cells if is_dependency_label(cell.column))
    elif is_dependency_label(statement.label):
        yield statement.label, statement.body, len(statement.text)
    elif parent and is_dependency_label(parent.label) and parent.body >= len(parent.text):
        is_value = statement.opens_block and statement.form is Form.ITEM and not statement.label
        yield from [(parent.label, 0, len(statement.text))] if is_value else []
    elif statement.checked is not None and (aside := _IN_TITLE.search(statement.text)):
        yield "deps", *aside.span(aside.lastindex or 0)


def values_in(statement: Statement, start: int, end: int, kind: str) -> Iterator[Mention]:
    text = blanked(_BRACKETS, statement.text[start:end])
    if _BARE_VALUE.fullmatch(text):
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
