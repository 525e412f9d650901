"""Where prose cites a paper: `<!--ref:key-->`, Pandoc's `[@key]`, or an author and a year."""

import re
from bisect import bisect_left
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Section
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex

_REF = regex(r"<!--\s*ref:\s*((?:(?!-->)\S){1,200})[^>]{0,40}?-->")
_PANDOC = regex(r"(?<![\w@`/])@(\w(?:[\w]|[:.#$%&+?<>~/-](?=\w)){0,200})")
_IN_BRACKETS = regex(r"\[[^\[\]]*\Z")
_YEAR = regex(r"(?:[(（]|, |al\. )((?:19|20)\d\d[a-z]?)(?=[)）,;])")
_AUTHOR = regex(r"([^\W\d_a-z][\w'-]+)(?:,? (?:and|&|与|與) [\w'-]+)?(?:,? et al\.?| ?等人?)?\s*\Z")
_MONTH = regex(r"(?:jan|feb)(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?|q[1-4]", re.IGNORECASE)  # fmt: skip
_REACH = 80  # how far back an author's name or an opening bracket is looked for
_SAME_CITATION = 120  # a key this soon after an author and year, as after a link, is theirs


class Cited(NamedTuple):
    paper: str  # its key, or `Author 2024` where the prose gives none
    start: int
    end: int
    is_key: bool


@derived
def cited_in(section: Section) -> tuple[Cited, ...]:
    """In order, and outside code."""
    text, visible = section.text, section.parsed.visible
    keyed = [Cited(f[1], *f.span(1), True) for f in _REF.finditer(text)] if "ref:" in text else []
    found = keyed + [
        Cited(paper, top.start + start, top.start + end, is_key)
        for top in section.parsed.blocks
        if top.shape is not Shape.CODE
        for paper, start, end, is_key in _cited_in_block(visible[top.start : top.end])
    ]
    found.sort(key=lambda cited: cited.start)
    return tuple(
        cited
        for cited, after in zip(found, [*found[1:], None], strict=False)
        if cited.is_key or not (after and after.is_key and _follows(visible, cited, after))
    )


@lru_cache(maxsize=1024)
def _cited_in_block(text: str) -> list[Cited]:
    found = []
    for each in _PANDOC.finditer(text):
        before = text[max(each.start() - _REACH, 0) : each.start()]
        # Outside brackets, only a year tells a key from someone's handle.
        if _IN_BRACKETS.search(before) or re.search(r"(?:19|20)\d\d", each[1]):
            found.append(Cited(each[1], *each.span(1), True))
    for year in _YEAR.finditer(text):
        end = year.start() + (3 if year[0].startswith("al") else 0)
        author = _AUTHOR.search(text, max(end - _REACH, 0), end)
        if author and not _MONTH.fullmatch(author[1]):
            found.append(Cited(f"{author[1]} {year[1]}", author.start(), year.end(), False))
    return found


def papers_between(section: Section, start: int, end: int) -> set[str]:
    cited = cited_in(section)
    first, last = (bisect_left(cited, at, key=attrgetter("start")) for at in (start, end))
    return {each.paper for each in cited[first:last]}


@lru_cache(maxsize=1024)
def whole_name(name: str) -> re.Pattern[str]:
    """`CP-1` is not in `CP-12` or `DC-CP-1`. Scripts without spaces may touch it."""
    return regex(rf"(?<![A-Za-z0-9_])(?<![A-Za-z0-9]-){re.escape(name)}(?!-?[A-Za-z0-9_])")


@lru_cache(maxsize=1024)
def as_author_and_year(paper: str) -> str:
    """`North 2020` and `north2020_naps` are both `north2020`."""
    found = re.match(r"([^\W\d_]+).*?((?:19|20)\d\d)", paper.casefold())
    return found[1] + found[2] if found else paper


def _follows(visible: str, named: Cited, key: Cited) -> bool:
    between = visible[named.end : key.start]
    return len(between) < _SAME_CITATION and not between.strip(" \n)）[@")
