"""Schedules: numbered steps, and chains of arrows."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from tiebreak.documents.section import Section, Statement, statements_where
from tiebreak.documents.task_ids import REMARK, Mention, mentions_in, span_of
from tiebreak.features.tasks.parser.relations import (
    HEDGE,
    Order,
    Relation,
    Together,
    caseless,
    edges_of,
    is_under,
    may_relate,
)
from tiebreak.text.patterns import DIGIT, regex

_ARROW = regex(
    rf"(?:{REMARK}| *\([^()]*\)|[\])}}])(?: in parallel| first)?"
    r"\s*(?:→|⟶|[-─=]+[>►▶→]|,? *then\b)\s*[\[({]?\s*"
)
_AFTER_STEP = regex(r"\s*(?:$|[^\w\s]|then\b|in parallel\b)")
ORDER_TITLE = caseless(r"\b(?:order(?:ing)?|sequenc\w+|critical path|waves?|batch|schedule)\b")
ROUND = caseless(r"wave|batch|round|stage|phase|step|sprint|iteration|milestone|week|day")
NUMBERED_STEP = caseless(rf"\W*(?P<word>{ROUND.pattern}) +(?P<rank>\d{{1,3}})\b(?![.–-]\d)")
_IN_THIS_ORDER = caseless(
    r"(?:\b(?:this|following|execution|build|implementation|work|run|task|the) |^\W*)"
    r"(?:order|sequence)(?: *:| is:?)? +$|\bin order *: +$"
)
_TOGETHER = regex(r"[&+/∥‖|]")
_TO_STEP = regex(r"(?: *\([^()]*\))?(?:[\s:|—–-]|\[P\])*")
_SAID_PARALLEL = caseless(r"\((?:in )?parallel\)")
_WAVE = caseless(r"\W*wave\b")
IN_TURN = caseless(r"sequen|serial|\bthen\b|in order|→|->")


class Step(NamedTuple):
    rank: int
    tasks: Mention
    at_once: bool


def steps_in(section: Section) -> list[Step]:
    """Lines such as `Wave 2: Tasks 3, 4`, and a numbered list under an execution order."""
    return [*filter(None, map(_step, _possible_steps(section)))]


def scheduled(steps: Iterable[Step], *, is_for_a_program: bool = False) -> Iterator[Relation]:
    """Another order begins where the numbers start again."""
    runs: list[list[Mention]] = [[]]
    last_rank = 0
    for rank, mention, at_once in steps:
        if rank <= last_rank:
            runs.append([])
        last_rank = rank
        runs[-1].append(mention)
        if at_once:
            yield Together(mention, None, span_of(mention), is_a_step=True)
    for run in runs:
        if len(run) > 1 or (run and is_for_a_program):
            yield Order(tuple(run), is_for_a_program=is_for_a_program)


def gathered(steps: Iterable[tuple[Hashable, Step]]) -> Iterator[Relation]:
    """Each step comes with its schedule. Those of one rank there are one, wherever they stand."""
    schedules: dict[Hashable, dict[int, Step]] = {}
    for schedule, step in steps:
        ranks = schedules.setdefault(schedule, {})
        known = ranks[step.rank].tasks if step.rank in ranks else ()
        ranks[step.rank] = step._replace(tasks=known + step.tasks)
    for ranks in schedules.values():
        yield from scheduled(ranks[rank] for rank in sorted(ranks))


def _may_be_a_step(statement: Statement) -> bool:
    if not (statement.opens_block and DIGIT.search(statement.text)):
        return False
    is_ranked = NUMBERED_STEP.match(statement.text) or statement.label.isdecimal()
    return bool(is_ranked) or is_under(statement, ORDER_TITLE)


_possible_steps = statements_where(_may_be_a_step)


def _step(statement: Statement) -> Step | None:
    if not may_relate(statement):
        return None
    text, listing = statement.text, statement.listing
    if named := NUMBERED_STEP.match(text):
        rank, start = int(named["rank"]), named.end()
    elif statement.cells and statement.label.isdecimal() and len(statement.label) < 4:
        column = statement.cells[0].column
        if not (ORDER_TITLE.search(column) or ROUND.fullmatch(column)):
            return None
        rank, start = int(statement.label), statement.cells[0].end
    elif listing and listing.block.ordered and is_under(statement, ORDER_TITLE):
        rank, start = 1 + statement.start - listing.block.start, 0
        rank = 1 if statement is listing.items[0] else rank
    else:
        return None
    gap = _TO_STEP.match(text, start)
    start = gap.end() if gap else start
    listed = mentions_in(statement, " " * start + text[start:])
    is_next = listed and listed[0][0].at.start == statement.start + start
    if not is_next or HEDGE.search(text):
        return None
    # A wave of GSD plans runs at once. Other authors use the word for any group.
    is_wave = _WAVE.match(statement.cells[0].column if statement.cells else text)
    of_plans = listed[0][0].first.kind == "plan"
    at_once = (is_wave and of_plans) or _SAID_PARALLEL.search(text, 0, start)
    return Step(rank, listed[0], bool(at_once) and not IN_TURN.search(text))


def listed_order(statement: Statement, mentions: list[Mention]) -> Iterator[Order]:
    """`Do them in this order: T2, T1, T3`."""
    text, listed = statement.text, mentions[0]
    start, end = edges_of(statement, listed)
    is_plain = not _TOGETHER.search(text, start, end) and not text[end:].strip(" .")
    is_announced = _IN_THIS_ORDER.search(text, 0, start) and not HEDGE.search(text)
    if len(listed) > 1 and is_plain and is_announced:
        yield Order(tuple((each,) for each in listed))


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
    may_point_back = "then" not in text and not is_under(statement, ORDER_TITLE)
    yield from (Order(tuple(chain), may_point_back) for chain in chains if len(chain) > 1)
