"""How tasks relate, and the tests that every way of writing that down must pass."""

import re
from functools import lru_cache

from msgspec import Struct

from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Form, Statement
from tiebreak.documents.spans import Span
from tiebreak.documents.statements import MAX_STATEMENT
from tiebreak.documents.task_ids import Mention, Reference
from tiebreak.features.tasks.parser.entries import NEEDS_LABEL
from tiebreak.text.patterns import regex

OWNER: Mention = ()  # stands for the task that a statement is written under


class Need(Struct, frozen=True):
    dependents: Mention
    dependencies: Mention
    at: Span


class Order(Struct, frozen=True):
    steps: tuple[Mention, ...]
    # Outside an execution order, some authors point an arrow at what a task depends on.
    may_point_back: bool = False
    is_for_a_program: bool = False  # which looks up every id in it
    at: Span | None = None  # of a sentence that puts one step before the other


class Together(Struct, frozen=True):
    """With `others`, each of `tasks` runs beside each of those; without, beside one another."""

    tasks: Mention
    others: Mention | None
    at: Span
    at_once: bool = True  # False if they are only called independent
    is_a_step: bool = False  # of a schedule, which may list them over many lines
    shares_files: bool = False  # the author knows that they do


Relation = Need | Order | Together


def caseless(text: str) -> re.Pattern[str]:
    return regex(text, re.IGNORECASE)


_WEAK = caseless(r" *\([^()]*\b(?:optional|soft|not|parallel(?! with| to)|ideally)\b")
# `Task 3 of the billing plan` is not this plan's third task.
_ELSEWHERE = caseless(
    r" +(?:of|from|in)\b(?! +(?:this|parallel|place|order|sequence|any))"
    r"| +(?:task|step|plan|story)s? \d"
    r"| *\([^()]*\b(?:plan|epic|milestone|spec|feature|external|v\d)"
)
# One part of a phase may wait for what needs another part, so this orders no whole.
_PART = caseless(
    r"['’]s\b(?! +(?:outputs?|results?|completion)\b)"
    r"|(?: *\(| +)(?:(?:sub)?task|plan)s? \d|(?: *[,(] *| +)(?:step|part)s? \d"
    r"| *\([^()]*\b(?:partial(?:ly)?|partly|in part|only|half)\b"
)
_WAVE_OF_PHASE = caseless(r"(?: *[,(] *| +)waves? \d")

HEDGE = caseless(
    r"\b(?:if|unless|not|never|no longer|cannot|neither|could|would|might|instead|originally"
    r"|previously|except|whether|otherwise|parts? of|rest of|most of)\b|n't\b"
)
# `(same file, different functions)`: whoever writes this has thought of the file.
_SHARES_FILES = caseless(
    r"\b(?:same|one|a single|shared|shar(?:e|ing) (?:an?|the)) (?:\w+ )?file\b"
    r"|\b(?:different|separate|distinct|disjoint|independent|own|non-overlapping) (?:\w+ )?"
    r"(?:function|method|section|block|case|class|part|line|region|key|field|entr)(?:s|es|ies)?\b"
    r"(?! files?\b)|\bappend-only\b"
)
_FORBIDS_SHARING = caseless(r"sequen|serial|\b(?:avoid|never|must not|no \[P\]|no two|none of)")
_UNDOING = caseless(r"^[\W\d]*(?:roll-?back|tear-?down|revert)(?: \w+)?\W*$")  # it runs backwards
_RELATION_TITLE = caseless(r"depend|parallel|execution|order|sequenc|critical path|wave")


def may_relate(statement: Statement) -> bool:
    if is_under(statement, _UNDOING):
        return False
    if statement.form is Form.CODE:
        is_drawn = statement.block.language in ("", "text", "txt")
        is_mermaid = statement.block.language == "mermaid"
        return is_mermaid or (is_drawn and is_under(statement, _RELATION_TITLE))
    return (
        statement.role in BINDING
        or statement.role is statement.section.role
        or bool(statement.checked is not None or NEEDS_LABEL.fullmatch(statement.label))
    )


def is_under(statement: Statement, title: re.Pattern[str]) -> bool:
    lead = statement.parent.text if statement.parent else ""
    return _is_in_any(title, statement.label, lead, *statement.section.titles[-1:])


@lru_cache(maxsize=2048)
def _is_in_any(title: re.Pattern[str], *texts: str) -> bool:
    return any(map(title.search, texts))


def admits_sharing(statement: Statement) -> bool:
    """Looks at its whole paragraph, and at the line that introduces it."""
    paragraph = statement.section.parsed.visible[statement.start : statement.block.end]
    lead = statement.parent.text if statement.parent else ""
    own = statement.text if statement.form is Form.CODE else paragraph[:MAX_STATEMENT]
    return any(_SHARES_FILES.search(t) and not _FORBIDS_SHARING.search(t) for t in (own, lead))


def firm_part(statement: Statement, mention: Mention) -> Mention:
    """Without the ids that are another plan's, only nice to have, or needed only in part."""
    if _ELSEWHERE.match(statement.text, edges_of(statement, mention)[1]):
        return ()
    return tuple(each for each in mention if not _is_qualified(statement, each))


def _is_qualified(statement: Statement, reference: Reference) -> bool:
    text, end = statement.text, reference.at.end - statement.start
    if reference.first.kind == "phase" and _WAVE_OF_PHASE.match(text, end):
        return True
    return any(remark.match(text, end) for remark in (_WEAK, _ELSEWHERE, _PART))


def edges_of(statement: Statement, mention: Mention) -> tuple[int, int]:
    return mention[0].at.start - statement.start, mention[-1].at.end - statement.start
