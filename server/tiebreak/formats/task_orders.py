"""Schedules: numbered steps, and chains of arrows."""

from collections.abc import Iterable, Iterator

from tiebreak.formats.section import Section, Statement, statements_where
from tiebreak.formats.task_ids import REMARK, Mention, mentions_in
from tiebreak.formats.task_relations import HEDGE, Order, caseless, edges_of, is_under, may_relate
from tiebreak.text.patterns import regex

Step = tuple[int, Mention]  # a rank in a numbered order, and its tasks
_ARROW = regex(
    rf"(?:{REMARK}| *\([^()]*\)|[\])}}])(?: in parallel)?"
    r"\s*(?:→|⟶|[-─=]+[>►▶→]|,? *then\b)\s*[\[({]?\s*"
)
_AFTER_STEP = regex(r"\s*(?:$|[^\w\s]|then\b|in parallel\b)")
_ORDER_TITLE = caseless(r"\b(?:order(?:ing)?|sequenc\w+|critical path|waves?|batch|schedule)\b")
_NUMBERED_STEP = caseless(r"\W*(?:wave|batch|round|stage|phase|step) +(\d{1,3})\b(?!\.\d)")
_TO_STEP = regex(r"(?: *\([^()]*\))?(?:[\s:|—–-]|\[P\])*")


def steps_in(section: Section) -> list[Step]:
    """Lines such as `Wave 2: Tasks 3, 4`, and a numbered list under an execution order."""
    return [*filter(None, map(_step, _possible_steps(section)))]


def numbered_orders(steps: Iterable[Step]) -> list[Order]:
    """Another order begins where the numbers start again."""
    runs: list[list[Mention]] = [[]]
    last_rank = 0
    for rank, mention in steps:
        if rank <= last_rank:
            runs.append([])
        last_rank = rank
        runs[-1].append(mention)
    return [Order(tuple(run)) for run in runs if len(run) > 1]


_possible_steps = statements_where(lambda each: each.opens_block and mentions_in(each))


def _step(statement: Statement) -> Step | None:
    if not statement.opens_block or not may_relate(statement):
        return None
    text, listing = statement.text, statement.listing
    if named := _NUMBERED_STEP.match(text):
        rank, start = int(named[1]), named.end()
    elif statement.cells and statement.label.isdecimal() and len(statement.label) < 4:
        if not _ORDER_TITLE.search(statement.cells[0].column):
            return None
        rank, start = int(statement.label), statement.cells[0].end
    elif listing and listing.block.ordered and is_under(statement, _ORDER_TITLE):
        rank, start = 1 + statement.start - listing.block.start, 0
        rank = 1 if statement is listing.items[0] else rank
    else:
        return None
    gap = _TO_STEP.match(text, start)
    start = gap.end() if gap else start
    listed = mentions_in(statement, " " * start + text[start:])
    is_next = listed and listed[0][0].at.start == statement.start + start
    return (rank, listed[0]) if is_next and not HEDGE.search(text) else None


def chains_in(statement: Statement, text: str, mentions: list[Mention]) -> Iterator[Order]:
    """`Task 1 → Tasks 2-3`. In `Task 6 → depends on Task 1`, the arrow joins nothing."""
    if len(mentions) < 2 or HEDGE.search(text):
        return
    chains = [[mentions[0]]]
    for mention in mentions[1:]:
        start, end = edges_of(statement, mention)
        is_joined = _ARROW.fullmatch(text, edges_of(statement, chains[-1][-1])[1], start)
        if is_joined and _AFTER_STEP.match(text, end):
            chains[-1].append(mention)
        else:
            chains.append([mention])
    may_point_back = not is_under(statement, _ORDER_TITLE)
    yield from (Order(tuple(chain), may_point_back) for chain in chains if len(chain) > 1)
