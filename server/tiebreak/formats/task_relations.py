"""What a statement says of tasks: which needs which, which comes first, which run side by side."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from tiebreak.formats.roles import BINDING
from tiebreak.formats.section import Form, Section, Statement, statements_where
from tiebreak.formats.spans import Span
from tiebreak.formats.task_entries import BLOCKS_LABEL, NEEDS_LABEL, is_dependency_label
from tiebreak.formats.task_ids import (
    NUMBER,
    REMARK,
    Mention,
    Reference,
    key_of,
    mentions_in,
    span_in,
    span_of,
)
from tiebreak.text.patterns import regex

_MAX_CUES = 8  # in one statement
OWNER: Mention = ()  # stands for the task that a statement is written under


class Need(Struct, frozen=True):
    dependents: Mention
    dependencies: Mention
    at: Span


class Order(Struct, frozen=True):
    steps: tuple[Mention, ...]
    # Outside an execution order, some authors point an arrow at what a task depends on.
    may_point_back: bool = False


class Together(Struct, frozen=True):
    """With `others`, each of `tasks` runs beside each of those; without, beside one another."""

    tasks: Mention
    others: Mention | None
    at: Span
    at_once: bool = True  # False if they are only called independent


Relation = Need | Order | Together
Step = tuple[int, Mention]  # a rank in a numbered order, and its tasks


def _pattern(text: str) -> re.Pattern[str]:
    return regex(text, re.IGNORECASE)


_DIGIT = regex(r"\d")  # every id has one
_BRACKETS = regex(r"\((?:[^()]|\([^()]*\))*\)")
_END_OF_VALUE = _pattern(
    r"\b(?:none|nothing|no|not|n/a|independent\w*|parallel|before|(?:un)?blocks|enables|but|or|if"
    r"|optional\w*|soft|ideally|alongside|by|depends?(?! on)|which|so)\b|[;—→]|->| [–-] "
)
_BEFORE_VALUE = _pattern(
    r"(?:^|[,+&]|\band)\W*(?:(?:requires|needs|after|depends on|all of|completion of) +)?$"
)
_WEAK = _pattern(r" *\([^()]*\b(?:optional|soft|not|parallel(?! with| to)|ideally)\b")
_BARE_VALUE = regex(rf"[\s\[#]*{NUMBER}(?:(?:[\s,#&–-]|and)+{NUMBER})*[\s\].]*")
_BARE_RANGE = regex(rf"({NUMBER})(?: ?[-–] ?({NUMBER}))?")
# `Task 3 of the billing plan` is not this plan's third task.
_ELSEWHERE = _pattern(
    r" +(?:of|from|in)\b(?! +(?:this|parallel|place|order|sequence|any))"
    r"| +(?:task|step|plan)s? \d| *\([^()]*\b(?:plan|epic|milestone|spec|feature|external|v\d)"
)

_MODALS = r"(?:(?:can|may|must|should|will|all|both|each|also|only|be|is|are|and|then|safely) +)*"
_ACTS = (
    r"(?:(?:runs?|done|go(?:es)?|proceed|starts?|lands?|happens?|comes?|execute[ds]?|developed|built"
    r"|ships?|implemented|written|worked on|completed?|completes|finish(?:ed|es)?|pass) +)?"
)
_AT_ONCE = r"(?:in +)?parallel(?:i[sz](?:able|ed))?|concurrent(?:ly)?|simultaneously"
_CUE = _pattern(
    rf"\b{_MODALS}(?:"
    r"(?P<needs>depends? +(?:only +)?(?:up)?on|depends *:|requires?|needs?|blocked +by|waits? +for)"
    r"|(?P<blocks>(?:un)?blocks?)"
    rf"|{_ACTS}(?:(?P<before>(?:first,? +)?(?:before|ahead +of)|prior +to|precedes?)"
    r"|(?P<after>(?:only +)?(?:after|once)|follows?)"
    rf"|(?P<beside>(?:{_AT_ONCE}) +(?:with|to)|alongside)|(?P<together>{_AT_ONCE}))"
    r"|(?P<apart>independent +of(?! +(?:each|one)))"
    r"|(?P<unrelated>(?<=are )(?:fully +)?independent(?= *(?:$|[.,;(—]|and\b|of +(?:each|one))))"
    r")(?!\w)"
)
_TO_SUBJECT = _pattern(
    rf"(?:{REMARK}|\))[\s:\]]*(?:(?:→|->|[—–-]) *)?(?P<aside>\((?:[\w ]+, *)?)?"
    r"(?:are +independent(?: +of +each +other)?[, ]+)?"
)
_TO_OBJECT = regex(r"[\s:`\[]*(?:all of +)?")
_CLAUSE_START = regex(r"(?:^|[(;,.:—–\[]| -) *$")
_HEDGE = _pattern(
    r"\b(?:if|unless|not|never|no longer|cannot|neither|could|would|might|instead|originally"
    r"|previously|except|whether|otherwise|parts? of|rest of|most of)\b|n't\b"
)
_QUALIFIED = _pattern(r"\b(?:except|but|apart from|then|within|internally|partial\w*|mostly)\b")
_ARROW = regex(
    rf"(?:{REMARK}| *\([^()]*\)|[\])}}])(?: in parallel)?"
    r"\s*(?:→|⟶|[-─=]+[>►▶→]|,? *then\b)\s*[\[({]?\s*"
)
_AFTER_STEP = regex(r"\s*(?:$|[^\w\s]|then\b|in parallel\b)")
_ORDER_TITLE = _pattern(r"\b(?:order(?:ing)?|sequenc\w+|critical path|waves?|schedule)\b")
_RELATION_TITLE = _pattern(r"depend|parallel|execution|order|sequenc|critical path|wave")
_NUMBERED_STEP = _pattern(r"\W*(?:wave|batch|round|stage|phase|step) +(\d{1,3})\b(?!\.\d)")
_TO_STEP = regex(r"(?: *\([^()]*\))?(?:[\s:|—–-]|\[P\])*")


def may_hold_relations(statement: Statement) -> bool:
    if not _DIGIT.search(statement.text):
        return False
    mentions = mentions_in(statement)
    is_worded = len(mentions) > 1 or (mentions and _CUE.search(statement.text))
    return bool(is_worded) or any(_fields(statement))


def relations_in(statement: Statement, owner_kind: str, is_title: bool) -> Iterator[Relation]:
    """`owner_kind` is empty where no task is at hand. `is_title` marks a task's own first line."""
    if not _DIGIT.search(statement.text) or not _may_relate(statement):
        return
    is_field = False
    if owner_kind:
        for label, start, end in _fields(statement):
            is_field = True
            for listed in _values(statement, start, end, owner_kind):
                sides = (listed, OWNER) if BLOCKS_LABEL.fullmatch(label) else (OWNER, listed)
                yield Need(*sides, span_of(listed))
    if mentions := mentions_in(statement):
        speaks_of_owner = is_title or is_field or _continues_field(statement)
        yield from _worded(statement, mentions, bool(owner_kind) and speaks_of_owner)
        yield from _chains(statement, mentions)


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
    if not statement.opens_block or not _may_relate(statement):
        return None
    text, listing = statement.text, statement.listing
    if named := _NUMBERED_STEP.match(text):
        rank, start = int(named[1]), named.end()
    elif statement.cells and statement.label.isdecimal() and len(statement.label) < 4:
        if not _ORDER_TITLE.search(statement.cells[0].column):
            return None
        rank, start = int(statement.label), statement.cells[0].end
    elif listing and listing.block.ordered and _is_under(statement, _ORDER_TITLE):
        rank, start = 1 + statement.start - listing.block.start, 0
        rank = 1 if statement is listing.items[0] else rank
    else:
        return None
    gap = _TO_STEP.match(text, start)
    start = gap.end() if gap else start
    listed = mentions_in(statement, " " * start + text[start:])
    is_next = listed and listed[0][0].at.start == statement.start + start
    return (rank, listed[0]) if is_next and not _HEDGE.search(text) else None


def _may_relate(statement: Statement) -> bool:
    if statement.form is Form.CODE:
        is_diagram = statement.block.language in ("", "text", "txt", "mermaid")
        return is_diagram and _is_under(statement, _RELATION_TITLE)
    return (
        statement.role in BINDING
        or statement.role is statement.section.role
        or bool(statement.checked is not None or NEEDS_LABEL.fullmatch(statement.label))
    )


def _is_under(statement: Statement, title: re.Pattern[str]) -> bool:
    leads = statement.label, statement.parent.text if statement.parent else ""
    return any(map(title.search, (*leads, *statement.section.titles[-1:])))


def _continues_field(statement: Statement) -> bool:
    parent = statement.parent
    return parent is not None and not statement.opens_block and is_dependency_label(parent.label)


def _fields(statement: Statement) -> Iterator[tuple[str, int, int]]:
    """Each dependency label, with where its value starts and ends."""
    parent = statement.parent
    if statement.cells:
        yield from (cell for cell in statement.cells if is_dependency_label(cell.column))
    elif is_dependency_label(statement.label):
        yield statement.label, statement.body, len(statement.text)
    elif parent and is_dependency_label(parent.label) and parent.body >= len(parent.text):
        is_value = statement.opens_block and statement.form is Form.ITEM and not statement.label
        yield from [(parent.label, 0, len(statement.text))] if is_value else []


def _values(statement: Statement, start: int, end: int, kind: str) -> Iterator[Mention]:
    text = _BRACKETS.sub(lambda aside: " " * len(aside[0]), statement.text[start:end])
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
        begin, finish = _edges(statement, mention)
        relates_others = (
            stop and not text[finish:].strip() and _CUE.match(stop.string, stop.start())
        )
        if relates_others or _CUE.match(text[finish:].lstrip()):
            return
        if _BEFORE_VALUE.search(text[:begin]) and (firm := _firm(statement, mention)):
            yield firm


def _firm(statement: Statement, mention: Mention) -> Mention:
    """Without the ids that are another plan's, or that would only be nice to have."""
    if _ELSEWHERE.match(statement.text, _edges(statement, mention)[1]):
        return ()
    ends = ((each, each.at.end - statement.start) for each in mention)
    text = statement.text
    return tuple(
        r for r, end in ends if not (_WEAK.match(text, end) or _ELSEWHERE.match(text, end))
    )


def _edges(statement: Statement, mention: Mention) -> tuple[int, int]:
    return mention[0].at.start - statement.start, mention[-1].at.end - statement.start


def _worded(statement: Statement, mentions: list[Mention], has_owner: bool) -> Iterator[Relation]:
    text = statement.text
    starting_at = {_edges(statement, mention)[0]: mention for mention in mentions}
    objects: set[Mention] = set()
    is_field = has_owner and is_dependency_label(statement.label)
    for cue in islice(_CUE.finditer(text, statement.body if is_field else 0), _MAX_CUES):
        if _HEDGE.search(text, 0, cue.start()) and not (has_owner and text[cue.start() - 1] == "("):
            return
        gap = _TO_OBJECT.match(text, cue.end())
        target = starting_at.get(gap.end() if gap else -1)
        subject = _subject(statement, mentions, cue, objects, has_owner)
        objects.add(target or ())
        if cue.lastgroup in ("together", "unrelated"):
            group = subject or (target if text.startswith(":", cue.end()) else None)
            if group and not _QUALIFIED.search(text, cue.end()):
                yield Together(group, None, span_of(group), cue.lastgroup == "together")
        elif is_field and cue.start() == statement.body and cue.lastgroup in ("needs", "after"):
            continue  # the field's own value
        elif subject is not None and target and (firm := _firm(statement, target)):
            yield _relation(cue, subject, firm, statement)


def _subject(
    statement: Statement,
    mentions: list[Mention],
    cue: re.Match[str],
    objects: set[Mention],
    has_owner: bool,
) -> Mention | None:
    text, start = statement.text, cue.start()
    earlier = [mention for mention in mentions if _edges(statement, mention)[1] <= start]
    is_aside = _CLAUSE_START.search(text[max(0, start - 8) : start]) and start > 0
    if earlier and earlier[-1] not in objects and not (has_owner and is_aside):
        nearest = earlier[-1]
        begin, end = _edges(statement, nearest)
        gap = _TO_SUBJECT.fullmatch(text, end, start)
        if gap and not re.search(r"\b(?:of|in|for|from|with|after|once) +$", text[:begin]):
            # In `Task 1, Task 2 (after Task 1)` the remark is about the last of them.
            return nearest[-1:] if gap["aside"] and cue.lastgroup != "together" else nearest
    if not (is_aside or start == 0):
        return None
    if has_owner:
        # In a title, `(after T3)` is a dependency but `, before T3 runs` may describe anything.
        return OWNER if not earlier or _opens_clause(statement, earlier, objects) else None
    is_labelled = earlier and _edges(statement, earlier[0])[0] < statement.body <= start
    return earlier[0] if is_labelled and _opens_clause(statement, earlier, objects) else None


def _opens_clause(statement: Statement, earlier: list[Mention], objects: set[Mention]) -> bool:
    """True if no other task has been brought up, of which the clause might speak."""
    starts = (_edges(statement, mention)[0] for mention in earlier if mention not in objects)
    return all(start < max(statement.body, 4) for start in starts)


def _relation(
    cue: re.Match[str], subject: Mention, target: Mention, statement: Statement
) -> Relation:
    start = subject[0].at.start if subject else statement.start + cue.start()
    at = Span(statement.section, start, target[-1].at.end)
    match cue.lastgroup:
        case "needs":
            return Need(subject, target, at)
        case "blocks":
            return Need(target, subject, at)
        case "before":
            return Order((subject, target))
        case "after":
            return Order((target, subject))
    return Together(subject, target, at, cue.lastgroup == "beside")


def _chains(statement: Statement, mentions: list[Mention]) -> Iterator[Order]:
    """`Task 1 → Tasks 2-3`. In `Task 6 → depends on Task 1`, the arrow joins nothing."""
    text = statement.text
    if len(mentions) < 2 or _HEDGE.search(text):
        return
    chains = [[mentions[0]]]
    for mention in mentions[1:]:
        start, end = _edges(statement, mention)
        is_joined = _ARROW.fullmatch(text, _edges(statement, chains[-1][-1])[1], start)
        if is_joined and _AFTER_STEP.match(text, end):
            chains[-1].append(mention)
        else:
            chains.append([mention])
    may_point_back = not _is_under(statement, _ORDER_TITLE)
    yield from (Order(tuple(chain), may_point_back) for chain in chains if len(chain) > 1)
