"""What a sentence, a field or a row of arrows says of the order of named steps."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import combinations, pairwise, product

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Form, Statement
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import span_in
from tiebreak.features.tasks.parser.relations import caseless, may_relate
from tiebreak.features.tasks.rules.steps.names import (
    Name,
    comes_back,
    name_in,
    names_between,
    names_in,
)
from tiebreak.features.tasks.rules.steps.titles import (
    ARROW,
    BEFORE,
    FOLLOWS,
    NEEDS,
    by_its_number,
    field_label,
    is_titled,
    title_above,
    title_of,
)
from tiebreak.language.negation import is_negative
from tiebreak.language.words import Words, words
from tiebreak.text.patterns import regex, sieve


class Tie(IntEnum):
    BEFORE = auto()
    NEEDED_BY = auto()
    BESIDE = auto()
    NOT_NEEDED_BY = auto()
    # These three speak of one step, which is both `first` and `second`.
    FIRST = auto()
    LAST = auto()
    NEEDS_NOTHING = auto()


ORDERS = (Tie.BEFORE, Tie.NEEDED_BY)  # the ties that put one step before another


class Said(Struct, frozen=True, eq=False):
    tie: Tie
    first: Name
    second: Name
    statement: Statement
    at: Span
    condition: Words = frozenset()  # `On shutdown, …`

    @property
    def words(self) -> Words:
        return self.first.words | self.second.words

    @property
    def wording(self) -> tuple[object, ...]:
        """Equal for two that say the same of the same names, wherever they stand."""
        names = ((name.nouns, name.verb, name.id) for name in (self.first, self.second))
        return self.tie, self.first is self.second, *names


_DRAWN = "", "text", "txt", "mermaid"  # the languages of text that may draw an order
_LONGEST = 160  # characters: a longer sentence is about more than an order
_ARROW_IN_BRACKETS = regex(r"\([^()]*(?:→|->)")
_MAX_LISTED = 12  # a longer run of commas is no list of steps
_AT_ONCE = r"in parallel|concurrently|simultaneously|at the same time|on the same day|together"
_WHEN_DONE = r"(?:when|as soon as)(?= [^,;]{1,60} (?:is|are|has) (?:done|complete|finished|ready))"
_LINK = caseless(
    rf"\b(?:(?P<before>{BEFORE})|(?P<after>{FOLLOWS}|{_WHEN_DONE})|(?P<needs>{NEEDS})|(?P<until>until)"
    r"|(?P<blocks>(?:un)?blocks|an? prerequisite (?:for|of|to))"
    rf"|(?P<beside>(?:{_AT_ONCE}) (?:with|as|to)|alongside)"
    r"|(?P<apart>independent(?:ly)? of(?! each)))\b"
)
_OF_A_GROUP = caseless(
    rf" (?:(?P<beside>{_AT_ONCE})|(?P<apart>independent(?: of each other)?))(?: and .*)?\W*$"
)
_OF_ONE = [
    caseless(pattern + r"\W*$")
    for pattern in (
        r"(?P<name>.+) (?:is|be) the (?:very )?(?P<end>first|last|final)(?: (?:step|task|thing))?",
        r"\W*(?:the|our) (?:very )?(?P<end>first|last|final) (?:step|task|thing)"
        r"(?:,[^,]*,)? is (?P<name>.+)",
        r"(?P<name>.+) (?P<end>(?P<bare>first|last)|(?:before|after) (?:any|every)thing else)",
        r"(?P<name>.+) (?P<end>has no (?:dependenc|prereq)\w+|depends on nothing)(?: and .*)?",
    )
]
_may_be_of_one = sieve(r"first|last|final|thing else|has no |on nothing")
_THEN = caseless(
    rf"{ARROW.pattern}|(?:[,;]|(?<=first)| and) (?:and )?(?:only )?then\b,? *|,? followed by "
    r"|(?<=first),? and "
)
_is_worth_a_look = sieve(
    rf"→|⟶|>|\b(?:{BEFORE}|{FOLLOWS}|{_WHEN_DONE}|{NEEDS}|until|blocks|unblocks|alongside"
    r"|an? prerequisite (?:for|of|to)|then|first|last|final|parallel|same (?:time|day)|together"
    r"|concurrently|simultaneously|independent|independently of(?! each)|followed"
    r"|no dependenc\w+|no prereq\w+)\b"
)
_ASIDE = rf"(?:{BEFORE}|{FOLLOWS}|{NEEDS}|until|(?:un)?blocks|first|parallel)\b"
_CLAUSE_END = caseless(
    rf"; *|\((?=[^()]*\b(?:{_ASIDE}))| [—–-] "
    r"|,? \b(?:so|because|since|but|which|in order to|to (?:avoid|ensure|prevent))\b"
)
_is_unsure = sieve(
    rf"\b(?:if|unless|(?!{_WHEN_DONE})when|could|would|might|instead|originally|previously|except|whether|otherwise"
    r"|or|either|again|both before|was|were|had|longer|sometimes|usually|e\.g)\b|\bre-"
    r"|\b(?:asserts?|expects?|given)\b"
)
_HELD = caseless(r"\b(?:blocked|waits?|hold|deferred|postponed?|delay(?:ed)?)\b")
_OFFSET = caseless(r"\b(?:at least )?\w++ (?:minute|hour|day|week|month|sprint)s? *$")
_AFTER_ARTICLE = caseless(r"\b(?:the|an?) \w+")
_TASK_GRAPH = caseless(r"\btask (?:dependenc|graph)|\b(?:task|build|work|implementation) order")
_GRAPH = caseless(rf"\bdependenc|\bexecution order|{_TASK_GRAPH.pattern}")
# `Write the tests first` only means before what they test.
_IS_PLACED = caseless(r"\b(?:is|comes?|go(?:es)?|happens?)$")
_EXCEPTION = caseless(r"\b(?:exceptions?|special cases?)\b")
_STARTS = caseless(r"\b(?:start|begin)")
_FINISHES = caseless(r"\b(?:ends|finish(?:es)?|completes)\b")
_ENDS = caseless(r"\b(?:ends?|finish\w*|complete[sd]?|done)\b")
_PARTICIPLE = regex(r"\W*[A-Z][a-z]+ed(?: \w+ly)?\s*")
_IS_A_FIELD = regex(r"[\w`]+\?? *:")  # `rows: u32 (requires columns)` is no step
_NOTHING = caseless(r"\W*(?:none|nothing)\W*")
_NO_SUBJECT = caseless(
    r"(?:\W|\b(?:this|it|task|step|phase|must|should|will|can|cannot|can't|only|not|does|do|be|is"
    r"|to|has|needs|runs?|starts?|begins?|done|happens?|comes?|blocked|waits?|completed?)\b)*"
)
_YAML_NEED = regex(r"(?:needs|depends[_-]on|dependsOn|after|requires): *\[?([\w\"', -]+)\]?$")


def may_say(statement: Statement) -> bool:
    if statement.role not in BINDING:
        return False
    if statement.block.language not in _DRAWN:
        return bool(_yaml_need(statement))
    is_field = any(map(field_label, (statement.label, *_columns(statement))))
    return is_field or _is_worth_a_look(statement.text)


def said_in(statement: Statement) -> Iterator[Said]:
    for said in _said_in(statement):
        first, second = (by_its_number(name, statement) for name in (said.first, said.second))
        yield said if said.first is said.second else replace(said, first=first, second=second)


def _said_in(statement: Statement) -> Iterator[Said]:
    if statement.role not in BINDING or is_titled(statement, _EXCEPTION):
        return
    if need := _yaml_need(statement):
        yield from _field(statement, "needs", *need.span(1), title_above(statement))
    elif statement.form is Form.HEADING or not (may_relate(statement) or _is_graph(statement)):
        return
    elif statement.cells:
        for column, start, end in statement.cells:
            if field_label(column):
                yield from _field(statement, column, start, end, title_of(statement))
            else:
                yield from _sentence(statement, start, end)
    elif field_label(statement.label):
        value = statement.body, len(statement.text)
        yield from _field(statement, statement.label, *value, title_above(statement))
    else:
        yield from _sentence(statement, statement.body, len(statement.text))


def _columns(statement: Statement) -> list[str]:
    return [cell.column for cell in statement.cells]


def _yaml_need(statement: Statement) -> re.Match[str] | None:
    is_yaml = statement.block.language in ("yaml", "yml")
    return _YAML_NEED.match(statement.text) if is_yaml else None


def _field(
    statement: Statement, label: str, start: int, end: int, owner: Name | None
) -> Iterator[Said]:
    text = statement.text
    end = stop.start() if (stop := _CLAUSE_END.search(text, start, end)) else end
    if owner is None or _is_unsure(text[start:end]):
        return
    is_reversed = field_label(label) == "before"
    if not _NOTHING.fullmatch(text, start, end):
        for name in () if is_negative(text[start:end]) else names_in(statement, start, end):
            first, second = (owner, name) if is_reversed else (name, owner)
            yield Said(Tie.NEEDED_BY, first, second, statement, name.at)
    elif not is_reversed:
        yield Said(Tie.NEEDS_NOTHING, owner, owner, statement, span_in(statement, start, end))


def _sentence(statement: Statement, start: int, end: int) -> Iterator[Said]:
    text = statement.text
    is_plain = end - start <= _LONGEST and not _ARROW_IN_BRACKETS.search(text, start, end)
    if not is_plain or _is_unsure(text[start:end]):
        return
    if chain := [*_chain(statement, start, end)]:
        yield from chain
        return
    for stop in (*_CLAUSE_END.finditer(text, start, end), None):
        clause = span_in(statement, start, stop.start() if stop else end)
        yield from _clause(statement, clause)
        start = stop.end() if stop else end


def _chain(statement: Statement, start: int, end: int) -> Iterator[Said]:
    """`the schema first, then the importer`, or the arrows of a graph of dependencies."""
    text = statement.text
    joints = [each for each in _THEN.finditer(text, start, end) if not _is_quoted(each)]
    if not joints or _is_denied(text[start:end]):
        return
    start, condition = _after_opening(text, start, joints[0].start())
    names = names_between(statement, start, joints, end)
    if any(ARROW.fullmatch(joint[0]) for joint in joints):
        is_of_tasks = all(n and n.id for n in names) or is_titled(statement, _TASK_GRAPH)
        if not (is_of_tasks and _is_graph(statement)):
            return
        # They may point either way, so they are held only against the section's other arrows.
        condition = frozenset((f"(drawn in {id(statement.section)})",))
    elif comes_back(names):
        return
    for first, second in pairwise(names):
        if first and second:
            at = Span(statement.section, first.at.start, second.at.end)
            yield Said(Tie.BEFORE, first, second, statement, at, condition)


def _is_graph(statement: Statement) -> bool:
    is_drawn = statement.block.language in _DRAWN
    return is_drawn and ARROW.search(statement.text) is not None and is_titled(statement, _GRAPH)


def _is_quoted(found: re.Match[str]) -> bool:
    return any(found.string.count(mark, 0, found.start()) % 2 for mark in '`"')


def _after_opening(text: str, start: int, end: int) -> tuple[int, Words]:
    """Where the subject starts, and the words of the opening phrase before it."""
    comma = max(text.rfind(", ", start, end), text.rfind(": ", start, end))
    if comma < 0 or _NO_SUBJECT.fullmatch(text, comma, end):
        return start, frozenset()
    return comma + 2, words(text[start:comma])


def _clause(statement: Statement, clause: Span) -> Iterator[Said]:
    text, start, end = statement.text, clause.start - statement.start, clause.end - statement.start
    links = [each for each in _LINK.finditer(text, start, end) if not _is_quoted(each)]
    # In `needs to run before` and `waits until`, the later word is the link.
    if len(links) == 2 and _NO_SUBJECT.fullmatch(text, links[0].end(), links[1].start()):
        del links[0]
    wordings = _OF_ONE if _may_be_of_one(text[start:end]) else ()
    lone = next(filter(None, (each.match(text, start, end) for each in wordings)), None)
    if lone and not _LINK.search(lone["name"]):
        yield from _of_one(statement, lone, _trimmed(clause))
    elif len(links) == 1:
        yield from _linked(statement, links[0], start, end)
    elif not links and (group := _OF_A_GROUP.search(text, start, end)):
        names = [] if _is_denied(text[start:end]) else names_in(statement, start, group.start())
        for one, other in combinations(names[:_MAX_LISTED], 2):
            at = Span(statement.section, one.at.start, other.at.end)
            yield from _unordered(group.lastgroup, one, other, statement, at)


def _of_one(statement: Statement, found: re.Match[str], at: Span) -> Iterator[Said]:
    name, end = name_in(statement, *found.span("name")), found["end"].lower()
    if name is None or _is_denied(found["name"]):
        return
    if end.startswith(("has", "depends")):
        yield Said(Tie.NEEDS_NOTHING, name, name, statement, at)
    elif end == "first" and statement.text[: found.start()].endswith("("):
        yield from (Said(Tie.NEEDED_BY, name, own, statement, at) for own in _owner(statement, at))
    elif not found.groupdict().get("bare") or _IS_PLACED.search(found["name"]):
        tie = Tie.FIRST if end.startswith(("first", "before")) else Tie.LAST
        yield Said(tie, name, name, statement, at)


def _unordered(
    how: str | None, one: Name, other: Name, statement: Statement, at: Span
) -> Iterator[Said]:
    tie = Tie.BESIDE if how == "beside" else Tie.NOT_NEEDED_BY
    return (Said(tie, *pair, statement, at) for pair in ((one, other), (other, one)))


def _linked(statement: Statement, link: re.Match[str], start: int, end: int) -> Iterator[Said]:
    text, how = statement.text, link.lastgroup
    at = _trimmed(span_in(statement, start, end))
    start, condition = _after_opening(text, start, link.start())
    offset = _OFFSET.search(text, start, link.start())
    left, right = (start, offset.start() if offset else link.start()), (link.end(), end)
    comma = text.find(", ", *right)
    opens = text[statement.body : link.start()].strip() in ("", "Only")
    if comma > 0 and opens and how in ("before", "after", "until"):
        left, right = (comma + 2, end), (link.end(), comma)  # `Before the launch, warm the cache`
    subject, other = text[slice(*left)], text[slice(*right)]
    if _is_denied(other) or _is_a_description(statement, subject):
        return
    subjects = (
        _owner(statement, at) if _NO_SUBJECT.fullmatch(subject) else names_in(statement, *left)
    )
    is_denied = _is_denied(subject)
    for one, two in product(subjects[:_MAX_LISTED], names_in(statement, *right)[:_MAX_LISTED]):
        if how in ("beside", "apart"):
            yield from () if is_denied else _unordered(how, one, two, statement, at)
        elif read := _reading(how, is_denied, subject):
            tie, is_subject_first = read
            early, late = (subject, other) if is_subject_first else (other, subject)
            # What starts before another step ends may still start second.
            if not (_STARTS.search(early) and _ENDS.search(late)):
                first, second = (one, two) if is_subject_first else (two, one)
                of_ends = {"(ends)"} if _FINISHES.search(late) else set()
                yield Said(tie, first, second, statement, at, condition | of_ends)


def _is_a_description(statement: Statement, subject: str) -> bool:
    """`Called before saving`, or what follows a code name, describes something else."""
    follows_a_name = statement.text.startswith("`") and not subject.startswith("`")
    return follows_a_name or bool(_PARTICIPLE.fullmatch(subject))


def _owner(statement: Statement, clause: Span) -> list[Name]:
    """The step that a clause with no subject speaks of."""
    follows_title = (
        statement.opens_block and statement.text[: clause.start - statement.start].strip()
    )
    if statement.checked is None and not statement.cells and _IS_A_FIELD.match(statement.text):
        return []
    owner = title_of(statement) if follows_title or statement.cells else title_above(statement)
    return [owner] if owner else []


def _is_denied(text: str) -> bool:
    """In `the NOT NULL constraint`, the word is part of a name."""
    return is_negative(_AFTER_ARTICLE.sub("", text))


def _reading(how: str | None, is_denied: bool, subject: str) -> tuple[Tie, bool] | None:
    """The tie, and whether the subject is the earlier step."""
    match how, is_denied:
        case "before", _:
            return Tie.BEFORE, not is_denied
        case "after", False:
            return Tie.NEEDED_BY if "only" in subject.lower() else Tie.BEFORE, False
        case "needs", _:
            return Tie.NOT_NEEDED_BY if is_denied else Tie.NEEDED_BY, False
        case "blocks", False:
            return Tie.NEEDED_BY, True
        case "until", _ if is_denied or _HELD.search(subject):
            return Tie.NEEDED_BY, False
    return None


def _trimmed(span: Span) -> Span:
    text = span.section.text[span.start : span.end]
    start = span.start + len(text) - len(text.lstrip())
    return Span(span.section, start, max(start, span.start + len(text.rstrip(" .)\n"))))
