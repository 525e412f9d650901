"""What a name stands under: its item, lead-in, headings and file."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tiebreak.documents.caches import derived
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.section import Form, Section, Statement
from tiebreak.language.data import table
from tiebreak.language.setting import are_siblings
from tiebreak.language.words import STRUCTURE, Words, stems, words
from tiebreak.text.patterns import regex

_TABLE = table("subjects")
CASES = stems(_TABLE["owners"]["cases"])
_NO_OWNER = (stems(_TABLE["owners"]["aspects"]) | stems(_TABLE["light"]) | STRUCTURE) - CASES
_ID = regex(r"\b(?:[A-Z]{1,6}-\d+[a-z]?|T\d{3,})\b|\[\w{1,4}\]|\(Priority: P\d\)")
_SERIAL = regex(
    r"\b(?:stage|tier|option|approach|version|scenario|case|level|month|year|week|q|v)"
    r" ?(?:\d+|[A-D])\b|\b\d+ (?:month|year|week)",
    re.IGNORECASE,
)
_TRIAL = regex(
    r"\W*(?:T?\d[\d.]*\W*(?:\[\w+\] *)*)?"
    r"(?:given\b|happy path|edge cases?|error path|expected\b|acceptance scenarios|mock|fixture"
    r"|(?:(?:write|add|create|run) (?:an? |the )?)?(?:[\w-]+ ){0,2}?tests?\b"
    r"(?! (?:coverage|runner|framework|suite|library|command|timeout))"
    r"|(?:verify|assert|check|confirm|simulate|benchmark|seed)\b)",
    re.IGNORECASE,
)


@lru_cache(maxsize=2048)
def owner_words(title: str) -> Words:
    """What a heading or lead-in names. `Tier 1` is not `Tier 2`, though `Task 1` owns nothing."""
    serials = (found[0].lower().replace(" ", "") for found in _SERIAL.finditer(title))
    return (words(_ID.sub("", title)) - _NO_OWNER).union(serials)


def owners_of(statement: Statement) -> Iterator[tuple[str, Words]]:
    """Nearest first, and only those that name something."""
    leads = (each.label or each.text for each in statement.ancestors())
    for title in (*leads, *reversed(statement.section.titles)):
        if named := owner_words(title):
            yield title, named


def is_trial(statement: Statement) -> bool:
    """Values in a test or scenario are picked to exercise a rule, not to state it."""
    if statement.text.startswith(("WHEN  ", "When  ")):  # in bold: the step of a scenario
        return True
    around = [each.label or each.text for each in (statement, *statement.ancestors())]
    return any(map(_opens_a_trial, (*around, *statement.section.titles[-1:])))


@lru_cache(maxsize=1024)
def _opens_a_trial(text: str) -> bool:
    return bool(_TRIAL.match(text))


@lru_cache(maxsize=1024)
def form_of(path: str) -> str:
    """The same for files that fill in one form, as `01-PLAN.md` and `02-PLAN.md` do."""
    stem = stem_of(path)
    if stem[:1].isdigit() and not (last := stem.rpartition("-")[2]).isdigit():
        return last if last in ("plan", "context", "research", "design") else "numbered"
    return re.split(r"[^a-z]", stem)[0]


def are_parallel(one: Statement, other: Statement, *, not_neighbours: bool = False) -> bool:
    """True for two entries of one list or table, and for what two such entries hold.

    With `not_neighbours`, two sentences of a paragraph or entries of a list do not count.
    """
    if one.section.home != other.section.home:
        return one.section.path == other.section.path and _have_one_title(one, other)
    if are_siblings(one, other):
        is_one_level = one.parent is other.parent and one.opens_block == other.opens_block
        return not (not_neighbours and (is_one_level or one.block is other.block))
    mine, theirs = (one, *one.ancestors()), (other, *other.ancestors())
    if any(a is not b and a.listing and a.company == b.company for a in mine for b in theirs):
        return True
    first, last = sorted((one.start, other.start))
    bold = _bold_lines(one.section) if one.section is other.section else ()
    return any(first < start < last for start in bold)


def _have_one_title(one: Statement, other: Statement) -> bool:
    """`Task 1` and `Task 2`, or one heading twice: a form that is filled in for each."""
    titles = [words(" ".join(each.section.titles[-1:])) for each in (one, other)]
    return titles[0] == titles[1]


@derived
def _bold_lines(section: Section) -> list[int]:
    """A paragraph in bold heads what follows, as a heading does."""
    return [
        statement.start
        for statement in section.statements
        if statement.form is Form.PROSE and statement.label
        if statement.body >= len(statement.text) and not statement.label.startswith("Step ")
    ]
