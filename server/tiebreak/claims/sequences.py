"""Sentences that put one thing before another."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tiebreak.formats.section import Form, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import all_words, is_binding, is_hedged, is_test_data, surroundings
from tiebreak.language.words import COMMON, STRUCTURE, Words, stems, word_list
from tiebreak.text.patterns import regex

REACH = 5  # how many words on each side of the link name the two things

_LINK = regex(
    r"(?P<before>\b(?:before|prior to|ahead of|followed by|fall(?:s|ing)? back (?:to|on)"
    r"|first,? (?:and )?then|first and|(?:and )?(?-i:then))\b)"
    r"|(?P<after>\b(?:after|once(?= \w+ \w+)))\b",
    re.IGNORECASE,
)
_BREAK = regex(r"`[^`]*`|(?P<end>[;()|]|: |\s[—–-]\s|—|\.$)")
_END_OF_SECOND = regex(r",| so | because | and (?!the )| to (?!the )")
# In "after A but before B", what comes before B is not A.
_SHARES_A_SUBJECT = regex(r"\b(?:and|but|or) (?:before|after)$", re.IGNORECASE)
_UNSURE = regex(
    r"\b(?:not?|never|without|if|when|given|unless|again|both|re-?run|remove\w*)\b|n't"
    r"|\b(?:after|before) [\d~<>]",
    re.IGNORECASE,
)
_DOING = stems("run perform execute finish begin step right immediately try look check second")
_FILLER = (COMMON | STRUCTURE | _DOING) - stems("test validate")


class Steps(NamedTuple):
    earlier: Words
    later: Words
    around: Words


class Sequencing(Claim):
    steps: Steps


@per_statement
def sequencings(statement: Statement) -> Iterable[Sequencing]:
    holds = statement.form not in (Form.CODE, Form.HEADING) and is_binding(statement)
    is_linked = holds and _LINK.search(statement.text) and not is_test_data(statement)
    return _read(statement) if is_linked else ()


def _read(statement: Statement) -> Iterator[Sequencing]:
    text = statement.text
    breaks = [found for found in _BREAK.finditer(text) if found["end"]]
    links = list(_LINK.finditer(text))
    for index, link in enumerate(links):
        starts = [b.end() for b in breaks if b.end() < link.start() - 1]
        ends = [b.start() for b in breaks if b.start() > link.end()]
        start = max([0, *starts, *(each.end() for each in links[:index])])
        end = min([len(text), *ends, *(each.start() for each in links[index + 1 :])])
        if _UNSURE.search(text, start, end) or is_hedged(text[start : link.start()]):
            continue
        if _SHARES_A_SUBJECT.search(text, start, link.end()):
            continue
        if stop := _END_OF_SECOND.search(text, link.end(), end):
            end = stop.start()
        left = [word for word in word_list(text[start : link.start()]) if word not in _FILLER]
        one = Words((left or word_list(statement.label))[-REACH:])  # `Backup: run after …`
        other = Words([w for w in word_list(text[link.end() : end]) if w not in _FILLER][:REACH])
        one, other = one - other, other - one
        if one and other:
            start += len(text[start:end]) - len(text[start:end].lstrip())
            earlier, later = (one, other) if link.lastgroup == "before" else (other, one)
            around = all_words(statement) | surroundings(statement)
            yield Sequencing(
                statement, start, len(text[:end].rstrip()), Steps(earlier, later, around)
            )
