"""Counts of a numbered series, against the file of the dossier that defines it.

`All 26 functional requirements` in a checklist, and `FR-001` to `FR-027` in the spec.
"""

import re
from collections.abc import Iterator, Sequence

from tiebreak.claims.counts import Count, Tally, is_checklist_tally, is_near
from tiebreak.formats.requirements import ids_in
from tiebreak.formats.section import Form, Section, Statement, per_statement
from tiebreak.formats.task_ids import NUMBER, key_of
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import SPELLED, number
from tiebreak.language.setting import is_binding
from tiebreak.text.patterns import regex

SHORTEST = 3

# Each series, and what a count calls it. A dossier has one of each of these.
_WELL_KNOWN = {
    "FR": r"functional requirements|FRs",
    "NFR": r"non-?functional requirements|NFRs",
    "SC": r"success criteria",
    "story": r"user stories",
}
# Of these it may have others that bear no number, so a count must say that it is of them all.
_LOOSER = {
    "requirement": r"requirements",
    "scenario": r"(?:(?:acceptance|test) )?scenarios",
    "property": r"(?:correctness )?properties",
    "epic": r"epics",
}
_NAMES = _WELL_KNOWN | _LOOSER
_NOUNS = "|".join(f"(?P<{series}>{noun})" for series, noun in _NAMES.items())
_MAY_COUNT = regex(r"ments|FRs|eria|ries|rios|ties|pics")
_COUNT = regex(
    rf"(?P<whole>\b(?:all (?:the )?|total(?: of |: +)))?(?<![\w.,#/~<>+–-])"
    rf"(?P<number>\d{{1,3}}|{SPELLED}) (?:(?:total|prioriti[sz]ed|measurable|testable) )?"
    rf"(?:{_NOUNS})\b",
    re.IGNORECASE,
)
_OPENS = regex(r"(?:^|[(:—–]|\s-|\b(?:has|defines|contains|lists))\s*$")
_CLOSES = regex(r"\s*(?:$|[.,;)]|(?:across|with|covering|defined|identified|(?:in )?total)\b)")
_OF_A_PART = regex(
    r"\b(?:phase|story|epic|sprint|milestone|release|wave|task|step|unit|US|P|v) ?\d"
    r"|\b(?:MVP|new|add\w*|remain\w*|previous\w*|origin\w*|defer\w*|missing)\b",
    re.IGNORECASE,
)
_NARROWED = regex(r" (?:for|of|in(?! total)|under|that|which|about|on)\b")
_TITLE = regex(
    rf"\W*((?:user (?=story))?(?P<kind>story|scenario|property|epic) (?P<number>{NUMBER}))"
    r" *(?:$|[:.(—–-])",
    re.IGNORECASE,
)


class _Stated(Count):
    series: str


class _Member(Claim):
    """Its span is its id."""

    series: str
    number: tuple[int, ...]


def by_series(section: Section) -> list[tuple[str, _Stated | _Member]]:
    found = [*_read(section)]
    for entry in (entry for ids in ids_in(section) for entry in ids.defined):
        if entry.statement and entry.key.kind in _NAMES:
            start, end = (at - entry.statement.start for at in (entry.at.start, entry.at.end))
            found.append(_Member(entry.statement, start, end, *entry.key))
    return [(each.series, each) for each in found]


@per_statement
def _read(statement: Statement) -> Iterator[_Stated | _Member]:
    text = statement.text
    is_title = statement.form is Form.HEADING or (statement.form is Form.PROSE and statement.label)
    if is_title and (title := _TITLE.match(text)):
        place = key_of("", title["number"]).number
        yield _Member(statement, *title.span(1), title["kind"].lower(), place)
    may_count = statement.form is not Form.CODE and _MAY_COUNT.search(text)
    if not may_count or not is_binding(statement) or _is_of_a_part(statement):
        return
    for found in _COUNT.finditer(text):
        if _is_of_all(statement, found) and (series := found.lastgroup):
            start, digits = found.span("number")
            value, noun = int(number(found["number"])), found[series]
            yield _Stated(statement, start, found.end(), value, digits, noun, noun, series)


def _is_of_all(statement: Statement, found: re.Match[str]) -> bool:
    text = statement.text
    if _NARROWED.match(text, found.end()):
        return False
    opens = _OPENS.search(text, max(0, found.start() - 20), found.start())
    stands_alone = opens and _CLOSES.match(text, found.end())
    is_tally = is_checklist_tally(statement, found.start())
    return bool(found["whole"] or is_tally or (found.lastgroup in _WELL_KNOWN and stands_alone))


def _is_of_a_part(statement: Statement) -> bool:
    around = (statement, *statement.ancestors())
    return any(map(_OF_A_PART.search, (*statement.section.titles, *(s.text for s in around))))


def series_miscounts(group: Sequence[_Stated | _Member]) -> Iterator[Tally]:
    by_file: dict[str, list[_Member]] = {}
    for member in (each for each in group if isinstance(each, _Member)):
        by_file.setdefault(member.path, []).append(member)
    fair = {size for members in by_file.values() for size in _sizes(members)}
    complete = [members for members in by_file.values() if _is_one_run(members)]
    # With runs of several lengths, a count may be of any of them.
    if len({len(members) for members in complete}) != 1:
        return
    size = len(complete[0])
    for count in (each for each in group if isinstance(each, _Stated)):
        if count.value not in fair and is_near(count.value, size):
            yield Tally(count, complete[0][-1], size, is_certain=False)


def _sizes(members: Sequence[_Member]) -> tuple[int, int]:
    """`FR-004a` may be counted, or be a part of `FR-004`."""
    return len({each.number for each in members}), len({each.number[0] for each in members})


def _is_one_run(members: Sequence[_Member]) -> bool:
    """Not an excerpt, a series with a gap, or one that starts again under each heading."""
    distinct, outermost = _sizes(members)
    return distinct == len(members) >= SHORTEST and outermost == max(m.number[0] for m in members)
