"""Compares a count with the things that its own sentence goes on to name."""

from collections.abc import Iterator

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import Role
from tiebreak.documents.section import Form, Section, Statement, statements_where
from tiebreak.features.conflicts.counts.stated import Count, Tally, counts_in
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import SPELLED
from tiebreak.text.patterns import regex

UNCOUNTED = (Role.SUPERSEDED, Role.EXAMPLE, Role.REPORT)
OPEN_ENDED = regex(
    r"(?i)\b(?:includ(?:ing|es?)|such as|e\.g|for example|among|notably|like|especially"
    r"|highlights?|each|per|plus|except)\b"
)
TRAILS_OFF = regex(r"(?i)(?:\betc\b|\.\.\.|…|\band more\b|\band so on\b|\bothers\b)\W*$")
BRACKETS = regex(r"`[^`]*`|\([^()]*\)|\"[^\"]*\"")
_TEXT = Form.PROSE, Form.ITEM, Form.FIELD
_OPENS_A_RUN = regex(r"\(|: |— |are ")
_RUN = regex(
    r" *(?:\((?P<bracketed>(?:[^()]|\([^()]*\))+)\)"
    r"|(?:(?:are|exist) *)?(?::|—|\bare\b) +(?P<rest>.+?)\.?$)"
)
_JOINER = regex(r",\s*(?:and |or )?| and | or | \+ | & | / | → | -> ")
_NOT_ITEMS = regex(
    rf"(?i)[;:—/–<~]|(?<!-)>|\b(?:no|both)\b|(?<![\w.#-])(?:\d{{1,3}}|{SPELLED})(?![\w.%-])"
)
_REPORTS = regex(r"[A-Z][a-z]+ed ")  # `Added four notes` tells what was done
_LONGEST_ITEM = 3  # words


def parts_of(text: str) -> list[str]:
    return [part for part in _JOINER.split(text) if part.strip()]


def _against_own_words(statement: Statement) -> Iterator[Tally]:
    """`three formats: CSV, JSON, XML and TOML`, or the same in brackets."""
    if statement.form not in _TEXT or statement.role in UNCOUNTED:
        return
    if not _OPENS_A_RUN.search(statement.text) or _REPORTS.match(statement.text, statement.body):
        return
    for count in counts_in(statement) if _JOINER.search(statement.text) else ():
        if (found := _RUN.match(statement.text, count.end)) and count.noun:
            group = "bracketed" if found["bracketed"] else "rest"
            yield from _against_run(count, Claim(statement, *found.span(group)), group == "rest")


def _against_run(count: Count, run: Claim, ends_the_sentence: bool) -> Iterator[Tally]:
    listed = BRACKETS.sub("x", run.statement.text[run.start : run.end])
    if any(cue.search(listed) for cue in (OPEN_ENDED, TRAILS_OFF, _NOT_ITEMS)):
        return
    parts = parts_of(listed)
    longest = max((len(part.split()) for part in parts), default=0)
    is_announced = ":" in count.statement.text[count.end : run.start]
    # Among phrases, "search and replace" may be one item.
    counts_commas = (longest > 1 or ", and " in listed) and count.value == listed.count(",") + 1
    is_a_list = len(parts) >= (2 if is_announced else 3) and longest <= _LONGEST_ITEM
    if is_a_list and 0 < abs(count.value - len(parts)) <= 2 and not counts_commas:
        # Brackets may name only some.
        yield Tally(count, run, len(parts), ends_the_sentence or len(parts) > count.value)


_miscounting = statements_where(lambda statement: any(_against_own_words(statement)))


@derived
def miscounted_runs(section: Section) -> tuple[Tally, ...]:
    return tuple(tally for each in _miscounting(section) for tally in _against_own_words(each))
