"""Only a figure changed, and lines that say much the same keep it, in whatever form.

It finds what typed amounts miss: one end of a range, a number in code or in a table's cell, and a
count whose noun is put another way.
"""

from collections.abc import Iterator
from itertools import islice

from tiebreak.documents.section import Statement
from tiebreak.features.stale.leftover import HOLDING_ROLES, Evidence, Leftover, subject_of
from tiebreak.features.stale.revision import Revision, overlap
from tiebreak.features.stale.subject import UNIT_WORDS, is_another_case, words_beside
from tiebreak.features.stale.values import MAX_COMPARED, is_same_amount
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.numbers import DIMENSIONS, NUMBERED_THING
from tiebreak.language.quantities import BARE, Quantity, quantities_in
from tiebreak.language.setting import all_words, are_siblings, is_prose
from tiebreak.language.words import COMMON, MEASURES, STRUCTURE, Words
from tiebreak.text.patterns import regex

NEEDED = 0.8  # what the words weigh that tie the two figures together

_FIGURE = regex(
    # These are passed over: dates, and numbers that name a thing or open an item.
    rf"(?i)\d{{4}}-\d\d-\d\d|\b{NUMBERED_THING}:?\s+[\d.–-]+|\b[a-z]+-[\d.-]+|\b0\d[\d.-]*"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* \d\d?(?:\w\w)?, \d{4}"
    r"|^\W*[\d.-]+(?:[.)] |  |-[A-Z])"
    r"|(?<![\w.#/§])(?<!\d[,:])(?P<figure>[1-9]\d*(?:\.\d+)?)(?![\w/]|[.,:]\d)"
)


def stale_figures(revision: Revision, corpus: Corpus) -> Iterator[Leftover]:
    if revision.added or revision.removed or len(revision.hunks) != 1:
        return
    old, new = _figures(revision.old), _figures(revision.new)
    pairs = [(a, b) for a, b in zip(old, new, strict=False) if a.written != b.written]
    if len(old) != len(new) or len(pairs) != 1:
        return
    was, now = pairs[0]
    if was.written.startswith(now.written):
        return  # it is being deleted
    needed = NEEDED * (2 if len(was.written) == 1 else 1)  # one digit recurs by chance
    olds, news = corpus(_uses, was.written), _uses(corpus, now.written)
    ties = {use: corpus.weight(_tie(was, use)) for use in (*news, *olds) if _may_restate(use, was)}
    ranked = sorted((use for use in ties if ties[use] >= needed), key=lambda use: -ties[use])
    if not ranked or ranked[0] in news:
        return  # the edit is a correction, towards what the dossier already said
    both = {use.statement for use in news}
    if holders := [use for use in ranked if use.statement not in both and not _is_judged(use, was)]:
        subject = subject_of(now, _tie(was, holders[0]), corpus)
        yield Leftover(Evidence.LITERAL, subject, now, tuple(holders))


def _figures(statement: Statement) -> list[Claim]:
    found = _FIGURE.finditer(statement.text)
    return [Claim(statement, *each.span("figure")) for each in found if each["figure"]]


def _uses(corpus: Corpus, figure: str) -> list[Claim]:
    statements = (each for each in corpus.containing(figure) if each.role in HOLDING_ROLES)
    uses = (use for each in statements for use in _figures(each) if use.written == figure)
    return list(islice(uses, MAX_COMPARED))


def _may_restate(other: Claim, was: Claim) -> bool:
    a, b = was.statement, other.statement
    if a is b or are_siblings(a, b) or is_another_case(a, b) or not (is_prose(a) or is_prose(b)):
        return False
    units = {each.unit for each in (*_amounts(was), *_amounts(other)) if each.dimension != BARE}
    return len(units) < 2 or all(unit.dimension not in DIMENSIONS for unit in units)


def _is_judged(other: Claim, was: Claim) -> bool:
    """True where the two are one amount, of which `stale_amounts` knows more."""
    return any(is_same_amount(a, b) for a in _amounts(was) for b in _amounts(other))


def _amounts(figure: Claim) -> list[Quantity]:
    return [each for each in quantities_in(figure.statement) if overlap(each, figure)]


def _tie(one: Claim, other: Claim) -> Words:
    """The words beside either figure that both statements have."""
    near = words_beside(one) | words_beside(other)
    shared = near & all_words(one.statement) & all_words(other.statement) - COMMON - STRUCTURE
    return shared if shared - MEASURES - UNIT_WORDS else Words()
