"""The numbers of papers and of pairs that a Coverage Note states."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tiebreak.features.tensions.parser.coverage import Coverage, Note
from tiebreak.features.tensions.parser.flaws import Change
from tiebreak.language.mentions import Offsets
from tiebreak.language.numbers import SPELLED, as_written, number
from tiebreak.text.patterns import regex

PAPERS, PAIRS = "paper", "pair"

_NOUNS = {
    PAPERS: r"papers?|stud(?:y|ies)|sources?|articles?|reports?|works|publications?|preprints?"
    r"|references|documents?|records?|corpus(?: size)?",
    PAIRS: r"(?:candidate[- ]|paper[- ])?pairs?|pairings?|comparisons?|candidates?(?! +pap)",
}
_MEASURE_WORDS = {PAPERS: r"[篇份]", PAIRS: r"[个個组組]? *候[选選]|[个個组組]? *配?[对對]"}
_NUMBER = (
    rf"(?<![\w.§#/-])(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,6}}|{SPELLED}|no|a single)(?![\w%-]|\.\d)"
)
_YEAR = r"(?:19|20)\d\d"
_NOT_CONSIDERED = r"\b(?:possible|potential|theoretical|unchecked|other|remaining|further)\b"
_NEGATED = r" +(?:\w+ +){0,2}(?:not|never|unchecked|skipped|excluded|possible)\b"
_CONSIDERED = regex(r"(?i)\bconsidered\b")
_CLAUSE_END = regex(r"[;；。()]|[.,!?]\s|\n\s*[-\n]")
_GAP = (
    r"(?:\s+(?:out\s+)?of\s+(?:the\s+)?[\d,]+)?"
    r"(?:\s+(?!(?:and|with|across|in|from|of|among|between|were|was|for)\b)[^\W\d][\w/'-]*){0,3}?\s+"
)


class Count(NamedTuple):
    value: int
    span: Offsets  # in the note's text
    is_alone: bool  # no other number adds to it
    most: int  # that the note can be read to state


@lru_cache(maxsize=64)
def counts_in(text: str) -> dict[str, Count]:
    """Pairs that are said to be considered, or else each from the first sentence that has one."""
    found: dict[str, Count] = {}
    considered: list[re.Match[str]] = []
    for sentence in re.finditer(r"(?:(?![.!?]\s|[。\n]\s*[-\n]).)+", text, re.DOTALL):
        numbers = [
            (each, _counted(text, each, sentence.end()))
            for each in regex(_NUMBER, re.I | re.ASCII).finditer(text, *sentence.span())
            if not re.fullmatch(_YEAR, each[0])
        ]
        for what in _NOUNS:
            own = [each for each, counted in numbers if counted == what]
            # `20 journal + 11 web sources`
            loose = [
                n for n, counted in numbers if counted is None and own and n.end() < own[0].end()
            ]
            parts = [n for n in (*own, *loose) if _clause(n) == _clause(own[0])]
            if own and what not in found:
                found[what] = _sum_of(
                    parts, [*own, *loose] if what == PAPERS else [*{*own, *parts}]
                )
            if what == PAIRS:
                considered += [n for n in own if _CONSIDERED.search(text, *_clause(n))]
    if considered and [each.span() for each in considered] != [found[PAIRS].span]:
        found[PAIRS] = _sum_of(considered, considered)
    elif considered:
        found[PAIRS] = found[PAIRS]._replace(most=found[PAIRS].value)
    return found


def too_low(coverage: Coverage) -> Iterator[tuple[str, Count, int, Change | None]]:
    """Each count that is below what is listed, with that number and the change that writes it."""
    note = coverage.note
    for what, listed in {PAPERS: len(coverage.papers), PAIRS: len(coverage.pairs)}.items():
        if note and (count := counts_in(note.text).get(what)) and count.most < listed:
            is_sure = count.is_alone and count.most == count.value
            yield what, count, listed, _raised(note, count, listed) if is_sure else None


def _clause(number: re.Match[str]) -> Offsets:
    edges = [0, *(each.end() for each in _CLAUSE_END.finditer(number.string)), len(number.string)]
    after = bisect_right(edges, number.start())
    return edges[after - 1], edges[after]


def _sum_of(parts: list[re.Match[str]], possible: list[re.Match[str]]) -> Count:
    value, most = (sum(_value(each[0]) for each in own) for own in (parts, possible))
    return Count(value, parts[0].span(), len(parts) == 1, most)


def _raised(note: Note, count: Count, value: int) -> Change:
    """Rewrites a count in its own style, and puts its noun in the plural if it needs that."""
    start, end = count.span
    like = note.text[start:end]
    text = as_written(value, like if like.isdigit() or " " not in like else "one")
    noun = regex(rf"{_GAP}(pair|paper|source|candidate(?! +pa))(s?)\b(?:( +)(was|were)\b)?")
    found = noun.match(note.text, end)
    if found and bool(found[2]) != (value != 1):
        text += note.section.text[note.offset + end : note.offset + found.end(1)]
        text += "" if value == 1 else "s"
        text += f"{found[3]}{'was' if value == 1 else 'were'}" if found[4] else ""
        end = found.end()
    return (start, end), text


def _value(written: str) -> int:
    return int(number({"no": "0", "a single": "1"}.get(written.lower(), written)))


def _counted(text: str, found: re.Match[str], limit: int) -> str | None:
    """What a number counts. Empty if that is pairs that were not considered."""
    before, after = text[max(found.start() - 60, 0) : found.start()], text[found.end() : limit]
    if re.search(r"\d +(?:out +)?of +(?:the +)?$", before):
        return ""
    for what in (PAIRS, PAPERS):
        nouns, measures = _NOUNS[what], _MEASURE_WORDS[what]
        label = rf"(?:\b(?:{nouns})\b[a-z ]{{0,30}}|(?:{measures})\w{{0,3}} *)[:=]\s*$"
        named = re.search(label, before, re.IGNORECASE)
        # In `30 papers: four were read twice`, the noun has its number already.
        if named and not re.search(rf"{_NUMBER} +(?:[a-z]+ +)?\Z", before[: named.start()], re.I):
            is_left_out = re.search(
                rf"{_NOT_CONSIDERED}|\bnot\b", before[max(named.start() - 12, 0) :]
            )
            if not re.match(rf" +(?:{'|'.join(_NOUNS.values())})\b", after, re.IGNORECASE):
                return "" if is_left_out else what
    for what in (PAIRS, PAPERS):
        if re.match(rf" *(?:{_MEASURE_WORDS[what]})", after):
            return what
    nouns = "|".join(f"(?P<{what}>{_NOUNS[what]})" for what in (PAIRS, PAPERS))
    noun = re.match(rf"(?:{_GAP}|-)(?:{nouns})\b", after, re.IGNORECASE)
    if noun is None:
        return "" if found[0].lower() == "no" else None
    is_share = re.match(r"\s+(?:out\s+)?of\b", after)
    is_left_out = re.search(_NOT_CONSIDERED, noun[0]) or re.match(_NEGATED, after[noun.end() :])
    is_denial = found[0].lower() == "no" and not re.match(r"\s+(?:candidate|pairs)", after, re.I)
    return "" if (is_left_out and not is_share) or is_denial else noun.lastgroup
