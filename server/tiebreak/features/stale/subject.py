"""What a changed value is a value of, and which other statements speak of the same."""

from bisect import bisect_left
from collections.abc import Sequence

from tiebreak.documents.section import Form, Statement
from tiebreak.features.stale.parallel import are_different_cases, stand_in_parallel
from tiebreak.features.stale.revision import Revision
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.numbers import UNITS
from tiebreak.language.quantities import BARE, Quantity
from tiebreak.language.setting import all_words, are_siblings, surroundings
from tiebreak.language.words import (
    COMMON,
    MEASURES,
    STRUCTURE,
    Words,
    contrasted,
    stems,
    topic,
    word_list,
    words,
)

# What the words that two statements share must weigh. One rare word weighs about 0.8.
RELATED = 0.6
CLOSELY_RELATED = 1.2
RESTATED = 0.75
MAX_HUNKS = 3
REACH = 4  # the words on each side of a value that say what it is

UNIT_WORDS = stems(" ".join(UNITS))


class Subject:
    def __init__(self, revision: Revision, was: Claim, corpus: Corpus) -> None:
        self.revision, self.corpus = revision, corpus
        self._value = words(was.written)
        self._is_odd = isinstance(was, Quantity) and _is_odd_figure(was)
        self.own = revision.kept - UNIT_WORDS - STRUCTURE
        said = all_words(revision.old) - UNIT_WORDS - STRUCTURE
        self._around = self.own | (said | surroundings(revision.old)) - self._value
        if corpus.weight(self.own - COMMON) < RELATED:
            self._around |= lead_up(revision.old) - self._value

    def closeness(self, other: Claim) -> float | None:
        """What the words weigh that tie the two values to one subject. None if they have two."""
        old, statement = self.revision.old, other.statement
        # `8 customs forms` says what it counts, as `8 forms` does not.
        is_named = len(self._value) > 1 and (
            self._value & words(other.written) - COMMON - UNIT_WORDS
            or self._value <= all_words(statement)
        )
        is_unmistakable = bool(is_named) or self._is_odd
        if statement is old or self._is_another_case(statement, is_named=is_unmistakable):
            return None
        shared = self._around & (all_words(statement) | surroundings(statement))
        if statement.section.home == old.section.home:  # their heading does not make them one
            shared &= all_words(old) & all_words(statement)
        if is_named:
            return max(RELATED, self.corpus.weight(shared))
        weight = self.corpus.weight(shared) if self._is_named_by(shared) else 0
        is_copy = statement.section.path != old.section.path and self._is_set_by(statement)
        return max(RELATED, weight) if self._is_odd or is_copy else weight

    def _is_set_by(self, other: Statement) -> bool:
        """`interval: 30s` says little, so all of it in another file is enough."""
        return (
            bool(self.own) and self.own <= all_words(other) and self.revision.old.form is Form.CODE
        )

    def restated_by(self, known: Sequence[Claim], others: Sequence[Claim]) -> list[Claim]:
        """Those of the others that use the words which the known ones have beside the value."""
        told = Words().union(*map(words_beside, known)) - self._value
        told -= COMMON | STRUCTURE | UNIT_WORDS
        return [
            other
            for other in others
            for shared in [told & words_beside(other)]
            if shared - MEASURES and self.corpus.weight(shared) >= RESTATED
        ]

    def _is_named_by(self, shared: Words) -> bool:
        """`Limit` alone names nothing, and nor does the `pages` of `6 pages`. Together they do."""
        counted, others = shared & self._value, shared - self._value
        is_all_there_is = self._around - COMMON <= MEASURES
        return bool(others - MEASURES or (counted and others)) or is_all_there_is

    def _is_another_case(self, other: Statement, *, is_named: bool) -> bool:
        old, theirs = self.revision.old, all_words(other)
        return (
            is_another_case(old, other)
            or (not is_named and contrasted(self._around, theirs | surroundings(other)))
            or (are_siblings(old, other) and bool(self.own - theirs and theirs - all_words(old)))
        )


def _is_odd_figure(amount: Quantity) -> bool:
    """Two lines seldom have `146 tests` or `20-40 rows` by chance, as they do `30 seconds`."""
    figure = round(amount.low / amount.unit.size)
    is_round = figure % 5 == 0 or figure % 12 == 0 or figure.bit_count() == 1 or figure in (14, 99)
    is_range = amount.low < amount.high
    return amount.dimension not in (BARE, "share") and figure > 12 and (is_range or not is_round)


def lead_up(statement: Statement) -> Words:
    """The question that a terse statement answers, or the sentence that it goes on from."""
    statements = statement.section.statements
    index = bisect_left(statements, statement.start, key=lambda each: each.start)
    before = statements[index - 1]
    goes_on = index > 0 and (before.block is statement.block or before.text.rstrip().endswith("?"))
    return all_words(before) - STRUCTURE if goes_on and before.form is not Form.CODE else Words()


def words_beside(value: Claim) -> Words:
    text = value.statement.text
    before, after = word_list(text[: value.start]), word_list(text[value.end :])
    return Words(before[-REACH:] + after[:REACH])


def is_another_case(one: Statement, other: Statement) -> bool:
    """`Upload timeout` and `Search timeout`, or one label under two parallel headings."""
    mine, theirs = topic(one.label), topic(other.label)
    if mine & theirs and mine - theirs - MEASURES and theirs - mine - MEASURES:
        return True
    is_template = bool(one.label) and one.label == other.label and stand_in_parallel(one, other)
    return is_template or are_different_cases(one, other)


def changes_the_subject(revision: Revision, value: Words, corpus: Corpus) -> bool:
    """True where so much else was rewritten that the new value may be another thing's."""
    removed = revision.removed - value - UNIT_WORDS
    if removed and len(revision.hunks) > MAX_HUNKS:
        return True
    return corpus.weight(removed) > corpus.weight(revision.kept - STRUCTURE) + RELATED
