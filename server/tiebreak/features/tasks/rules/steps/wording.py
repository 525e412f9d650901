"""What a sentence, a field or a row of arrows says of the order of named steps."""

import re
from collections.abc import Hashable, Iterator
from enum import Enum, auto
from itertools import pairwise, product

from msgspec import Struct

from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Form, Statement
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import span_in
from tiebreak.features.tasks.parser.entries import BLOCKS_LABEL, is_dependency_label
from tiebreak.features.tasks.parser.relations import caseless, may_relate
from tiebreak.features.tasks.rules.steps.names import Name, name_in, names_in
from tiebreak.features.tasks.rules.steps.schedules import NAMES_AN_ORDER
from tiebreak.features.tasks.rules.steps.titles import (
    AFTER,
    BEFORE,
    NEEDS,
    by_its_number,
    is_titled,
    title_above,
    titles_of,
)
from tiebreak.language.negation import is_negative
from tiebreak.language.words import Words
from tiebreak.text.patterns import regex, sieve


class Tie(Enum):
    BEFORE = auto()
    NEEDED_BY = auto()
    # These three speak of one step, which is both `first` and `second`.
    FIRST = auto()
    LAST = auto()
    NEEDS_NOTHING = auto()


ORDERS = (Tie.BEFORE, Tie.NEEDED_BY)  # the ties that put one step before another
_CLAIMS = {
    Tie.FIRST: "{} is said to come first",
    Tie.LAST: "{} is said to come last",
    Tie.NEEDS_NOTHING: "{} is said to depend on nothing",
}


class Said(Struct, frozen=True, eq=False):
    tie: Tie
    first: Name
    second: Name
    statement: Statement
    at: Span
    drawing: Hashable = None  # its arrows may point either way, so it is compared only with itself

    @property
    def words(self) -> Words:
        return self.first.words | self.second.words

    @property
    def work(self) -> Words:
        return self.first.work | self.second.work

    @property
    def is_of_tasks(self) -> bool:
        """Both steps go by the id of a task, phase or story."""
        return all(name.id and name.id.number for name in (self.first, self.second))

    @property
    def claim(self) -> str:
        claim = _CLAIMS.get(self.tie, "{} comes before {}")
        return claim.format(self.first.shown, self.second.shown)


_DRAWN = "", "text", "txt", "mermaid"  # the languages of text that may draw an order
_LONGEST = 100  # characters: a longer sentence is about more than an order
_is_worth_a_look = sieve(
    r"→|->|\b(?:before|prior to|ahead of|precede|after|follow(?:s|ed)|once|as soon as|until|depend"
    r"|requires? |needs? |block(?:s|ed)|unblocks|wait|rel(?:y|ies) on|prereq|then\b|thing else"
    r"|(?:first|last|final)(?:\W*$|,| and| step| task| thing)|order(?: is)? *:"
    r"|when .* (?:done|complete|finished))"
)
_is_unsure = sieve(
    r"\b(?:if|unless|when(?! [^,;]* (?:is|are|has) (?:done|complete|finished))|could|would|might"
    r"|instead|originally|previously|except|whether|otherwise|or|either|again|both before|was|were"
    r"|had|longer|sometimes|usually|e\.g|asserts?|expects?|given)\b|\bre-"
)
_LINK = caseless(
    rf"\b(?:(?P<before>{BEFORE})|(?P<until>until)"
    rf"|(?P<after>{AFTER}|(?:once|when|as soon as)(?= .* (?:is|are|has|have)\b))"
    rf"|(?P<needs>{NEEDS}|(?<=\()do(?= .* first\)))"
    r"|(?P<blocks>(?:un)?blocks|an? prerequisite (?:for|of|to)))\b"
)
_ARROW = regex(r" *(?:→|-{1,2}>) *")
_THEN = caseless(
    r"(?:[,;]|(?<=first)| and) (?:and )?(?:only )?then\b,? *|,? followed by |(?<=first),? and "
)
_COMMA = regex(r", (?:and |then )?")
_ANNOUNCED = caseless(r"\b(?:order|sequence)(?: is)? *: *")
_GRAPH = caseless(r"\bdependenc|\btask graph")
_OF_ONE = [
    caseless(pattern + r"\W*$")
    for pattern in (
        r"(?P<name>.+) (?:is|be|comes?|go(?:es)?) (?:the )?(?:very )?(?P<end>first|last|final)"
        r"(?: step| task| thing)?",
        r"\W*(?:the|our) (?:very )?(?P<end>first|last|final) (?:step|task|thing)"
        r"(?:,[^,]*,)? is (?P<name>.+)",
        r"(?P<name>.+) (?P<end>before|after) (?:any|every)thing else",
        r"(?P<name>.+) (?P<end>has no) (?:dependenc|prereq)\w+(?: and .*)?",
    )
]
_may_be_of_one = sieve(r"first|last|final|thing else|has no ")
_ENDS = {"first": Tie.FIRST, "before": Tie.FIRST, "has no": Tie.NEEDS_NOTHING}
_BRACKETS = regex(r" \([^()]*\)|(?<=\w)\[[^\[\]]*\]")
_CLAUSE_END = caseless(
    r"[;()] *| [—–-] |,? \b(?:so|because|since|but|which|in order to|to (?:avoid|ensure|prevent))\b"
)
_NO_SUBJECT = caseless(
    r"(?:\W|\b(?:this|it|task|step|phase|must|should|will|can|cannot|can't|only|not|does|do|be|is"
    r"|to|has|needs|runs?|starts?|begins?|done|happens?|comes?|blocked|waits?|completed?)\b)*"
)
_OFFSET = caseless(r"\b(?:at least )?\w++ (?:minute|hour|day|week|month|sprint)s? *$")
_HELD = caseless(r"\b(?:blocked|waits?|hold|deferred|postponed?|delay(?:ed)?)\b")
_CONDITION = caseless(r"(?<!first), +\w")  # `In winter, load the vans`
_STARTS = caseless(r"\b(?:start|begin)")
_IS_OVER = caseless(r"\b(?:end|finished|completed?|done)\b")
_FINISHES = caseless(r"\b(?:ends|finish(?:es)?|completes)\b")
_AFTER_ARTICLE = caseless(r"\b(?:the|an?) \w+")
# `Called before saving`, and what follows the name of an option or a field, describe code.
_DESCRIBES = regex(
    r"\W*[A-Z][a-z]+ed(?: \w+ly)? +(?:before|after|once)|`[^`]*` *[:—–(-]"
    r"|[A-Za-z_]+\?? *:.*\((?:requires|needs)"
)
_EXCEPTION = caseless(r"\b(?:exceptions?|special cases?)\b")
_YAML_NEED = regex(r"(?:needs|depends[_-]on|dependsOn|after|requires): *\[?([\w\"', -]+)\]?$")


def may_say(statement: Statement) -> bool:
    if len(statement.text) - statement.body > _LONGEST and not statement.cells:
        return False
    if statement.role not in BINDING or statement.form is Form.HEADING:
        return False
    if statement.cells:
        return any(is_dependency_label(cell.column) for cell in statement.cells)
    if statement.block.language not in _DRAWN:
        is_yaml = statement.block.language in ("yaml", "yml")
        return is_yaml and bool(_YAML_NEED.match(statement.text))
    return is_dependency_label(statement.label) or _is_worth_a_look(statement.text)


def said_in(statement: Statement) -> list[Said]:
    """Of a statement that `may_say` something."""
    text, label = statement.text, statement.label
    if statement.block.language not in _DRAWN and (need := _YAML_NEED.match(text)):
        return [*_field(statement, "needs", *need.span(1))]
    if statement.cells:
        cells = (cell for cell in statement.cells if is_dependency_label(cell.column))
        said = [each for cell in cells for each in _field(statement, *cell)]
    elif "→" in text or "->" in text:
        said = _drawn(statement)
    elif is_dependency_label(label):
        said = [*_field(statement, label, statement.body, len(text))]
    else:
        said = [*_sentence(statement)]
    if not said or _is_unsure(text) or _DESCRIBES.match(text) or is_titled(statement, _EXCEPTION):
        return []
    return said if said[0].drawing or may_relate(statement) else []


def _said(tie: Tie, first: Name, second: Name, statement: Statement, at: Span) -> Said:
    first, second = by_its_number(first, statement), by_its_number(second, statement)
    return Said(tie, first, second, statement, at)


def _field(statement: Statement, label: str, start: int, end: int) -> Iterator[Said]:
    text = _without_captions(statement)
    end = stop.start() if (stop := _CLAUSE_END.search(text, start, end)) else end
    names = [] if is_negative(text[start:end]) else [*names_in(statement, text, start, end)]
    owners = titles_of(statement)[:1] if statement.cells else title_above(statement)
    for owner, name in product(owners, names):
        first, second = (owner, name) if BLOCKS_LABEL.fullmatch(label) else (name, owner)
        yield _said(Tie.NEEDED_BY, first, second, statement, name.at)


def _without_captions(statement: Statement) -> str:
    """Blanks what stands in brackets, unless it says something of order."""
    return _BRACKETS.sub(
        lambda found: found[0] if _LINK.search(found[0]) else " " * len(found[0]), statement.text
    )


def _drawn(statement: Statement) -> list[Said]:
    """`Order: lint → test → build`, or the arrows between ids in a graph of dependencies."""
    announced = _ANNOUNCED.search(statement.text)
    start = announced.end() if announced else max(statement.body, statement.text.find(": ") + 1)
    if is_titled(statement, _GRAPH):
        links = _chain(statement, start, _ARROW, drawing=statement.section)
        return [each for each in links if each.first.id and each.second.id]
    is_long = len(_ARROW.findall(statement.text)) > 1
    is_an_order = announced or (is_long and is_titled(statement, NAMES_AN_ORDER))
    return _chain(statement, start, _ARROW) if is_an_order else []


def _chain(
    statement: Statement, start: int, joint: re.Pattern[str], drawing: Hashable = None
) -> list[Said]:
    text = _without_captions(statement)
    joints = [each for each in joint.finditer(text, start) if not _is_quoted(each)]
    if not joints or _CONDITION.search(text, start, joints[0].start()) or _is_denied(text[start:]):
        return []
    edges = [start, *(edge for each in joints for edge in each.span()), len(text)]
    names = [name_in(statement, text, *part) for part in zip(edges[::2], edges[1::2], strict=True)]
    steps = [name.words for name in names if name]
    if len(set(steps)) < len(steps) and not drawing:
        return []  # it is a loop, or does a step in parts
    return [
        Said(Tie.BEFORE, first, second, statement, at, drawing)
        for first, second in pairwise(names)
        if first and second
        for at in [Span(statement.section, first.at.start, second.at.end)]
    ]


def _sentence(statement: Statement) -> Iterator[Said]:
    if announced := _ANNOUNCED.search(statement.text):
        yield from _chain(statement, announced.end(), _COMMA)
    elif _THEN.search(statement.text):
        yield from _chain(statement, statement.body, _THEN)
    else:
        text, start = _without_captions(statement), statement.body
        for stop in (*_CLAUSE_END.finditer(text, start), None):
            end = len(text[: stop.start() if stop else None].rstrip(" ."))
            start = end - len(text[start:end].lstrip())
            yield from _clause(statement, text, start, end)
            start = stop.end() if stop else end


def _clause(statement: Statement, text: str, start: int, end: int) -> Iterator[Said]:
    links = [each for each in _LINK.finditer(text, start, end + 1) if not _is_quoted(each)]
    # In `needs to run before` and `waits until`, the later word is the link.
    if len(links) == 2 and _NO_SUBJECT.fullmatch(text, links[0].end(), links[1].start()):
        del links[0]
    wordings = _OF_ONE if _may_be_of_one(text[start:end]) else ()
    lone = next(filter(None, (each.match(text, start, end) for each in wordings)), None)
    if lone and not _LINK.search(lone["name"]):
        if not _is_denied(lone["name"]) and (name := name_in(statement, text, *lone.span("name"))):
            tie = _ENDS.get(lone["end"].lower(), Tie.LAST)
            yield _said(tie, name, name, statement, span_in(statement, start, end))
    elif len(links) == 1:
        yield from _linked(statement, links[0], start, end)


def _linked(statement: Statement, link: re.Match[str], start: int, end: int) -> Iterator[Said]:
    text, how = link.string, link.lastgroup
    offset = _OFFSET.search(text, start, link.start())
    left, right = (start, offset.start() if offset else link.start()), (link.end(), end)
    comma = text.find(", ", *right)
    opens = text[statement.body : link.start()].strip() in ("", "Only")
    if comma > 0 and opens and how in ("before", "after", "until"):
        left, right = (comma + 2, end), (link.end(), comma)  # `Before the launch, warm the cache`
    subject, other = text[slice(*left)], text[slice(*right)]
    if not _NO_SUBJECT.fullmatch(subject):
        subjects = [*filter(None, [name_in(statement, text, *left)])]
    elif statement.opens_block and text[:start].strip():
        subjects = titles_of(statement)[:1]
    else:
        subjects = title_above(statement)
    pairs = [*product(subjects, names_in(statement, text, *right))] if subjects else []
    if not pairs or _CONDITION.search(subject) or _is_denied(other):
        return
    if not (reading := _reading(how, subject)):
        return
    tie, is_subject_first = reading
    early, late = (subject, other) if is_subject_first else (other, subject)
    if _FINISHES.search(late) or (_STARTS.search(early) and _IS_OVER.search(late)):
        return  # a step that ends later may still start first
    for one, two in pairs:
        first, second = (one, two) if is_subject_first else (two, one)
        yield _said(tie, first, second, statement, span_in(statement, start, end))


def _reading(how: str | None, subject: str) -> tuple[Tie, bool] | None:
    """The tie, and whether the subject is the earlier step."""
    match how, _is_denied(subject):
        case "before", is_denied:
            return Tie.BEFORE, not is_denied
        case "after", False:
            return Tie.NEEDED_BY if "only" in subject.lower() else Tie.BEFORE, False
        case "needs", False:
            return Tie.NEEDED_BY, False
        case "blocks", False:
            return Tie.NEEDED_BY, True
        case "until", is_denied if is_denied or _HELD.search(subject):
            return Tie.NEEDED_BY, False
    return None


def _is_quoted(found: re.Match[str]) -> bool:
    return any(found.string.count(mark, 0, found.start()) % 2 for mark in '`"')


def _is_denied(text: str) -> bool:
    """In `the NOT NULL constraint`, the word is part of a name."""
    return is_negative(text) and is_negative(_AFTER_ARTICLE.sub("", text))
