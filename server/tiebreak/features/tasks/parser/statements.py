"""All that one statement says of tasks, in whichever way it says it."""

from collections.abc import Iterator

from tiebreak.documents.section import Statement
from tiebreak.documents.task_ids import mentions_in, span_of
from tiebreak.features.tasks.parser.entries import BLOCKS_LABEL
from tiebreak.features.tasks.parser.fields import continues_field, fields_in, values_in
from tiebreak.features.tasks.parser.orders import chains_in, listed_order
from tiebreak.features.tasks.parser.relations import OWNER, Need, Relation, may_relate
from tiebreak.features.tasks.parser.wording import may_have_a_cue, worded_in
from tiebreak.text.blocks import blanked
from tiebreak.text.patterns import DIGIT, regex

_CAPTION = regex(r"(?<=\d)\[[^\]]*\]")
_OF_OWNER = regex(
    r"(?:Depends on|Requires|Needs|Blocked (?:by|until)|Waits for|Can(?:not|'t) (?:start|begin)"
    r"|(?:Can only (?:start|begin)|(?:Starts|Begins|Runs)(?: only)?) (?:after|once)) "
    r"|(?:Can run in p|P)arallel with *:"
)
_THIS_DEPENDS = regex(r"This (\w+) (?:depends on|requires|needs|is blocked by|waits for) ")


def may_hold_relations(statement: Statement) -> bool:
    if not DIGIT.search(statement.text):
        return False
    mentions = mentions_in(statement)
    is_worded = sum(map(len, mentions)) > 1 or (mentions and may_have_a_cue(statement.text))
    return bool(is_worded) or any(fields_in(statement))


def relations_in(statement: Statement, owner_kind: str, is_title: bool) -> Iterator[Relation]:
    """`owner_kind` is empty where no task is at hand. `is_title` marks a task's own first line."""
    if not DIGIT.search(statement.text) or not may_relate(statement):
        return
    is_field = False
    if owner_kind:
        for label, start, end in fields_in(statement):
            is_field = True
            for listed in values_in(statement, start, end, owner_kind):
                sides = (listed, OWNER) if BLOCKS_LABEL.fullmatch(label) else (OWNER, listed)
                yield Need(*sides, span_of(listed))
        if (said := _THIS_DEPENDS.match(statement.text)) and said[1] == owner_kind:
            for listed in values_in(statement, said.end(), len(statement.text), owner_kind):
                yield Need(OWNER, listed, span_of(listed))
    text = _without_captions(statement)
    if mentions := mentions_in(statement, text):
        is_about_owner = is_title or is_field or continues_field(statement) or _OF_OWNER.match(text)
        yield from worded_in(statement, mentions, bool(owner_kind and is_about_owner))
        yield from chains_in(statement, text, mentions)
        yield from listed_order(statement, mentions)


def _without_captions(statement: Statement) -> str:
    """In Mermaid's `U1[U1 Schema] --> U2`, only the ids count."""
    if statement.block.language != "mermaid":
        return statement.text
    return blanked(_CAPTION, statement.text)
