"""The numbers of papers and of pairs that a Coverage Note states."""

import re
from functools import lru_cache
from typing import NamedTuple

from tiebreak.features.tensions.parser.coverage import Coverage, Note
from tiebreak.features.tensions.parser.pair_edits import Change
from tiebreak.features.tensions.parser.pairs import Span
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
_GAP = (
    r"(?:\s+(?:out\s+)?of\s+(?:the\s+)?[\d,]+)?"
    r"(?:\s+(?!(?:and|with|across|in|from|of|among|between|were|was|for)\b)[^\W\d][\w/'-]*){0,3}?\s+"
)


class Count(NamedTuple):
    value: int  # the most that the note can be read to state
    span: Span  # in the note's text
    is_alone: bool  # no other number adds to it


@lru_cache(maxsize=64)
def counts_in(text: str) -> dict[str, Count]:
    """Each from the first sentence that gives one. Later ones count what was left out."""
    found: dict[str, Count] = {}
    for sentence in re.finditer(r"(?:(?![.!?]\s|[。\n]\s*[-\n]).)+", text, re.DOTALL):
        numbers = [
            (each, _counted(text, each, sentence.end()))
            for each in regex(_NUMBER, re.I | re.ASCII).finditer(text, *sentence.span())
            if not re.fullmatch(_YEAR, each[0])
        ]
        for what in _NOUNS.keys() - found.keys():
            own = [each for each, counted in numbers if counted == what]
            if own:
                # `20 journal + 11 web sources`, `a corpus of 40; 6 papers were read in full`
                end = own[0].start()
                start = text.rfind(";", 0, end) if what == PAIRS else -1
                more = [n for n, counted in numbers if counted is None and start < n.start() < end]
                total = sum(_value(each[0]) for each in (*own, *more))
                found[what] = Count(total, own[0].span(), total == _value(own[0][0]))
    return found


def listed_in(coverage: Coverage) -> dict[str, int]:
    return {PAPERS: len(coverage.papers), PAIRS: len(coverage.pairs)}


def raised(note: Note, count: Count, value: int) -> Change:
    """Rewrites a count in its own style, and puts its noun in the plural if it needs that."""
    start, end = count.span
    like = note.text[start:end]
    text = as_written(value, like if like.isdigit() or " " not in like else "one")
    noun = regex(rf"{_GAP}(pair|paper|source|candidate(?! +pa))(s?)\b(?:( +)(was|were)\b)?")
    found = noun.match(note.text, end)
    if found and bool(found[2]) != (value != 1):
        text += note.section.text[note.start + end : note.start + found.end(1)]
        text += "" if value == 1 else "s"
        text += f"{found[3]}{'was' if value == 1 else 'were'}" if found[4] else ""
        end = found.end()
    return (note.start + start, note.start + end), text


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
