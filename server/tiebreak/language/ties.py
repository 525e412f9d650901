"""Whether two mentions of one value give it to the same subject.

That the values are equal is evidence too, so this asks less of two names than a conflict does.
"""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from tiebreak.documents.section import Form, Statement
from tiebreak.language.claim import Claim
from tiebreak.language.clauses import clauses_of, coordinated
from tiebreak.language.corpus import Corpus
from tiebreak.language.likeness import likeness
from tiebreak.language.mentions import subject_at
from tiebreak.language.numbers import UNITS
from tiebreak.language.owners import owners_of
from tiebreak.language.quantities import BARE, Bound, Quantity, family_of
from tiebreak.language.setting import all_words, is_prose
from tiebreak.language.spellings import Name, is_enclosed, is_in_code
from tiebreak.language.subjects import LIGHT, Phrase, Subject, label_phrase, subject_of, with_kin
from tiebreak.language.tokens import Sort, tokens
from tiebreak.language.values import Chain, End, Literal, Pick, Release, amounts_in
from tiebreak.language.words import (
    COMMON,
    MEASURES,
    STRUCTURE,
    Words,
    contrasted,
    stems,
    word_list,
    words,
)
from tiebreak.text.patterns import regex

_UNIT_WORDS = stems(" ".join(UNITS))
_UNSAID = (LIGHT | _UNIT_WORDS | stems("times least")) - stems("default minimum")
_NO_THING = MEASURES | STRUCTURE | COMMON | LIGHT
_BOUNDS = stems("maximum minimum limit cap")
_VAGUE = stems("default target value time duration number count")  # they go with any measure
_REACH = 4  # words on each side of a value, within which its subject is named
_ONE_SENTENCE = 0.75  # the share of their words that two fillings of it have in common
_LINES_ABOVE = 12
_COMMENT = regex(r"(?:^| )(?:#|//|/?\*|--)")
_RESTATES = regex(r"[\s`*]*(?:[(=—–]|or |i\.e\.,? )[\s`*~]*")
_KEY = regex(r"([A-Za-z_][\w.-]*)[\"'`)]?\s*(?::=|[<>=]=?|:)\s*[\"'`{]?$|--([\w-]+)[ =]$")
_COMPARED = regex(r"[<>≤≥]=? ?$")
_GIVES = regex(r"(?i)(?:[:=]|\b(?:is|be|set to|defaults?(?: to| is)?|defaulting to)) *[`\"']?$")
_HOST = regex(r"(?:localhost|\d\.\d+):$")
_ROUND = frozenset((*range(10), 12, 15, 24, 25))  # with any number of zeros after it

# Evidence is counted in words: one that few statements have weighs nearly 1.
_SURE, _LIKELY, _MAYBE = 1, 0.75, 0.5
_MEASURE, _SMALL_WORD, _UNLIKELY = 0.4, 0.2, 0.3


class Tie(IntEnum):
    NONE = 0
    MAYBE = 1
    SURE = 2


class _Reading(NamedTuple):
    name: Words  # what is said closest to it
    said: Words  # by its whole statement
    owner: Words
    counted: Words
    is_label: bool
    cases: dict[str, float]  # `at 60 fps`, by dimension


def subject_of_value(value: Claim) -> Subject:
    """As the index of subjects names it, also where the text does not state it as a rule."""
    statement, (whole, *others) = value.statement, _among_amounts(value)
    key = whole.name if isinstance(whole, Quantity) else ""
    is_keyed = whole.before.endswith("=") or is_in_code(whole)
    if not key and is_keyed and (found := _KEY.search(whole.before[-80:])):
        key = "" if _HOST.search(whole.before) else found[found.lastindex or 0]
    if key:
        dropped = _UNSAID if words(key) - _UNSAID else _UNIT_WORDS
        return subject_of(statement, [label_phrase(key, dropped)], label=key, borrows=False)
    clause = next((each for each in clauses_of(statement) if each.holds(whole.start)), None)
    if clause and statement.form is not Form.CODE and not is_in_code(whole):
        spans = [(each.start, each.end) for each in (whole, *others)]
        return subject_at(clause, spans[0], spans, _UNSAID, borrows=False, lead=_BOUNDS)
    return subject_of(statement, [Phrase(_beside(whole) - _UNSAID, False, "")], borrows=False)


def _among_amounts(value: Claim) -> list[Claim]:
    """The whole of it, and then the other amounts of its statement."""
    amounts = [each for each in amounts_in(value.statement) if not isinstance(each, End)]
    whole = next(filter(value.overlaps, amounts), value)
    return [whole, *(each for each in amounts if each is not whole)]


def _beside(value: Claim) -> Words:
    return Words(word_list(value.before)[-_REACH:] + word_list(value.after)[:_REACH])


def _read(value: Claim) -> _Reading:
    statement, subject, (whole, *others) = (
        value.statement,
        subject_of_value(value),
        _among_amounts(value),
    )
    own = words(whole.written) - _UNSAID
    # What another amount's phrase says is said of that amount.
    parts = [part for each in clauses_of(statement) for part in coordinated(each)] if others else []
    here = [each for each in parts if each.holds(whole.start)]
    free = [each for each in parts if not any(each.holds(other.start) for other in others)]
    said = all_words(statement)
    if here and is_prose(statement):
        mine = Words(stem for token in here[0].tokens for stem in token.stems)
        said = mine.union(*(token.stems for each in free for token in each.tokens))
        if not mine - own - _NO_THING - _UNSAID:  # `dropped frames: 1% cold, 3% hot`
            said |= words(min((whole, *others), key=lambda each: each.start).before)
    said |= words(f"{statement.label} {_column_of(value)}")
    name = subject.name if subject.is_label else subject.name & _beside(whole) & said
    if not name - _NO_THING and not subject.is_label:
        name |= (words(statement.label) or subject.name or _beside(whole) & said) - _UNSAID
    if statement.form is Form.CODE:
        name |= words(" ".join(_COMMENT.split(whole.after, maxsplit=1)[1:])) - _UNSAID
        said |= _above(statement)
    name |= stems("port") if _HOST.search(whole.before) else Words()
    if isinstance(value, End):
        name |= stems("minimum" if value.low == value.of[0] else "maximum")
    owner = Words().union(*[named for _, named in owners_of(statement)][:2])
    is_count = isinstance(value, Quantity) and family_of(value) == BARE
    counted = own if is_count else Words()
    if counted and isinstance(value, Quantity):
        counted = words(value.dimension) if len(own) == 1 else counted | words(value.dimension)
    beside = (
        each for each in others if isinstance(each, Quantity) and here and here[0].holds(each.start)
    )
    cases = {each.dimension: each.low for each in beside if each.before.endswith((" at ", " for "))}
    return _Reading(
        name - own,
        with_kin(said | name | counted),
        with_kin(owner),
        counted,
        subject.is_label,
        cases,
    )


def _above(line: Statement) -> Words:
    """The comment over a line of code, the line that opens its block, and a block that it ends."""
    lines, place = line.listing.items if line.listing else [], line.section.line_and_column
    index = bisect_left(lines, line.start, key=lambda each: each.start)
    earlier = lines[max(0, index - _LINES_ABOVE) : index][::-1]
    indent = place(line.start)[1] + (line.text[0] in "})]")
    openers = [each for each in earlier if place(each.start)[1] < indent]
    comments = [each for each in earlier[:1] if _COMMENT.match(each.text)]
    inside = earlier[: earlier.index(openers[0])] if openers and line.text[0] in "})]" else []
    return Words().union(*map(all_words, (*openers[:1], *comments, *inside)))


class Ties:
    """Among mentions that have one value."""

    def __init__(self, group: Sequence[Claim], corpus: Corpus) -> None:
        self._weight = corpus.weight
        self._readings = {
            each: corpus.latest((_read, each.statement, each.start), each.end, partial(_read, each))
            for each in group
        }

    def closeness(self, one: Claim, other: Claim) -> float:
        return self._weight(self._shared(one, other))

    def between(self, one: Claim, other: Claim, *, is_uncontested: bool = False) -> Tie:
        """It takes less where nothing suggests that the value has a second subject."""
        if isinstance(one, Chain) or (
            isinstance(one, Pick) and not any(job.several for job in one.option.jobs)
        ):
            return Tie.SURE
        if (
            isinstance(one, Release)
            and isinstance(other, Release)
            and one.product
            and other.product
        ):
            return Tie.SURE if one.product == other.product else Tie.NONE
        if _stand_together(one, other):
            return Tie.SURE
        if self.are_apart(one, other):
            return Tie.NONE
        if _names_a_thing(one) and _names_a_thing(other):
            return Tie.SURE if is_enclosed(one) and is_enclosed(other) else Tie.MAYBE
        is_loose = self._is_loose(one) or self._is_loose(other)
        if is_loose and not self._readings[one].name & self._readings[other].name - _NO_THING:
            return Tie.NONE
        evidence = self._evidence(one, other)
        is_enough = evidence >= (_LIKELY if is_uncontested else _SURE)
        # Two entries of one list are each there for a reason. Only a third line can join them.
        is_enough = is_enough and not _are_entries_of_one_list(one, other)
        is_sure = is_enough and self._is_named(one, other) and self._is_named(other, one)
        return Tie.SURE if is_sure else Tie.MAYBE if evidence >= _MAYBE else Tie.NONE

    def are_apart(self, one: Claim, other: Claim) -> bool:
        """Whether the text itself tells the two subjects apart."""
        mine, theirs = self._readings[one], self._readings[other]
        both = (mine, theirs), (theirs, mine)
        if contrasted(*(a.name | a.owner | a.said & b.name for a, b in both)):
            return True
        is_another_case = any(theirs.cases.get(key, at) != at for key, at in mine.cases.items())
        if is_another_case or _are_parallel(one, other):
            return True
        if all(a.counted and not a.counted & b.said for a, b in both):
            return True
        if isinstance(one, End) and isinstance(other, End) and one.of != other.of:
            return True
        more = [a.name - b.said - b.owner - _BOUNDS - _UNSAID for a, b in both]
        if all(each & MEASURES - _VAGUE for each in more):
            return True
        if _are_entries_of_one_list(one, other) and all(each - _NO_THING for each in more):
            return True
        if not (mine.is_label and theirs.is_label):
            return False
        if mine.name == theirs.name and {one.statement.form, other.statement.form} == {Form.CODE}:
            # One key twice in a fence, or a short one in two unlike blocks, has two owners.
            above = [_above(each.statement) for each in (one, other)]
            is_elsewhere = len(mine.name) == 1 and all(above) and above[0].isdisjoint(above[1])
            is_in_one_fence = one.statement.block is other.statement.block
            if one.statement is not other.statement and (is_elsewhere or is_in_one_fence):
                return True
        is_one_form = mine.name == theirs.name and not mine.name - _NO_THING
        is_one_form |= one.path == other.path and one.statement.label == other.statement.label != ""
        return all(more) or (is_one_form and all(a.owner - b.owner - b.said for a, b in both))

    def _is_loose(self, value: Claim) -> bool:
        """A small figure in code, to which no key is given."""
        is_small = isinstance(value, Quantity) and value.dimension == BARE and value.low < 1000
        return is_small and not self._readings[value].is_label and is_in_code(value)

    def rivals_of(self, value: Claim) -> list[Claim]:
        """Those that a label or a parallel entry gives to another subject."""
        labelled = (
            each
            for each, reading in self._readings.items()
            if reading.is_label or _are_parallel(value, each)
        )
        return [each for each in labelled if self.are_apart(value, each)]

    def _shared(self, one: Claim, other: Claim) -> Words:
        mine, theirs = self._readings[one], self._readings[other]
        if one.statement is other.statement:
            return mine.name & theirs.name
        # A heading does not make one thing of all that stands under it.
        is_one_passage = one.statement.section.home == other.statement.section.home
        over = mine.owner & theirs.owner if is_one_passage else Words()
        known = (each.said | each.owner - over for each in (theirs, mine))
        return mine.name & next(known) | theirs.name & next(known)

    def _evidence(self, one: Claim, other: Claim) -> float:
        mine, theirs, shared = self._readings[one], self._readings[other], self._shared(one, other)
        counted = mine.counted & theirs.said | theirs.counted & mine.said
        is_one_range = isinstance(one, End) and isinstance(other, End)
        is_one_key = mine.is_label and theirs.is_label and mine.name == theirs.name != Words()
        is_all_known = any(
            a.name - _BOUNDS
            and a.name - _BOUNDS <= b.said
            and (not a.owner or a.owner & (b.said | b.owner))
            for a, b in ((mine, theirs), (theirs, mine))
        )
        is_one_setting = is_one_key and isinstance(one, Literal) and one.before.endswith("=")
        in_passing = mine.said & theirs.said - shared - counted - _NO_THING - _UNSAID
        return (
            self._weight(shared - _NO_THING)
            + _MEASURE * ((is_one_key or is_all_known) + (len(in_passing) > 1))
            + _MEASURE * (min(len(shared & MEASURES - _BOUNDS), 2) + min(len(counted), 2))
            + _SMALL_WORD * max(bool(shared & (_BOUNDS | COMMON)), len(self._small(one, other)))
            + _UNLIKELY
            * (min(_oddness(one), _oddness(other)) + 2 * is_one_range + 3 * is_one_setting)
        )

    def _small(self, one: Claim, other: Claim) -> Words:
        """Common words in both names. Two of them name a thing, as `single function` does."""
        return self._readings[one].name & self._readings[other].name & (COMMON | STRUCTURE)

    def _is_named(self, one: Claim, other: Claim) -> bool:
        """Whether what is said of `one` is enough to know it by."""
        mine, theirs, shared = self._readings[one], self._readings[other], self._shared(one, other)
        if isinstance(other, End) and isinstance(one, Quantity) and not isinstance(one, End):
            is_a_limit = one.bound in (Bound.AT_MOST, Bound.AT_LEAST) or mine.name & _BOUNDS
            if not (is_a_limit or _COMPARED.search(one.before)):
                return False
        if isinstance(one, Quantity) and one.dimension == BARE and not isinstance(one, End):
            # A figure alone may be any of a line's numbers, and in any unit.
            is_measured = isinstance(other, Quantity) and family_of(other) != BARE
            says_what = mine.name & MEASURES or words(one.name) & _UNIT_WORDS or one.low >= 1000
            says_what = says_what or bool(_COMPARED.search(one.before))
            if (
                self._is_loose(one)
                or (is_measured and not says_what)
                or not mine.name & (theirs.said | theirs.owner)
            ):
                return False
            is_given = mine.is_label or is_in_code(one) or _COMPARED.search(one.before)
            if is_measured and not (is_given or MEASURES.intersection(word_list(one.before)[-1:])):
                return False
            noun = theirs.counted
            if noun and not (mine.is_label or says_what or noun & mine.name or one.low >= 10):
                return False
        # `API port` and `Jenkins port` share only what is measured.
        own = (a.name - b.said - b.owner - _NO_THING for a, b in ((mine, theirs), (theirs, mine)))
        is_told = (
            shared - _NO_THING or len(mine.counted & theirs.said | self._small(one, other)) > 1
        )
        return bool(is_told) or not all(own) or min(_oddness(one), _oddness(other)) > 1


def _names_a_thing(word: Claim) -> bool:
    """The `parcels` table, and not the `status` that any table has, nor a setting's value."""
    is_own = len(word.written) > 3 and bool(words(word.written) - _NO_THING)
    return isinstance(word, Name) and is_own and not _GIVES.search(word.before[-24:])


def _are_entries_of_one_list(one: Claim, other: Claim) -> bool:
    """Not tasks, which come back to one thing again and again."""
    a, b = one.statement, other.statement
    is_listed = a.form is b.form is Form.ITEM and a.listing is b.listing and a.block is not b.block
    return is_listed and isinstance(one, Quantity) and a.checked is None and a.opens_block


def _are_parallel(one: Claim, other: Claim) -> bool:
    """One column in two rows, or one sentence in two entries that are each about another name."""
    a, b = one.statement, other.statement
    if a is b or a.section.home != b.section.home or Form.CODE in (a.form, b.form):
        return False
    if a.cells and a.listing is b.listing:
        return _column_of(one) == _column_of(other) and len(words(a.text) & words(b.text)) < 3
    mine, theirs = ([t.lower for t in tokens(s.text) if t.sort is Sort.NAME] for s in (a, b))
    is_alike = likeness(a.text, b.text) > _ONE_SENTENCE
    return is_alike and bool(set(mine) - set(theirs) and set(theirs) - set(mine))


def _column_of(value: Claim) -> str:
    cells = value.statement.cells
    return next((cell.column for cell in cells if cell.start <= value.start < cell.end), "")


def _oddness(value: Claim) -> int:
    """Two lines seldom have `173 bytes` by chance, as they do `30 seconds`, or a bare `2`."""
    if not isinstance(value, Quantity):
        return 1 if isinstance(value, Release | Pick) and len(value.written) > 2 else -1
    figure = round(value.high / value.unit.size)
    is_everything = value.dimension == "share" and figure == 100
    if is_everything or (value.dimension == BARE and figure < 10 and not value.name):
        return -1 + is_everything
    is_odd = int(str(figure).rstrip("0") or 0) not in _ROUND or value.low < value.high
    return is_odd + (family_of(value) != BARE)


def _stand_together(one: Claim, other: Claim) -> bool:
    """`30 s (30000 ms)`, or a line of code and the comment beside or above it."""
    first, last = sorted((one, other), key=lambda each: each.statement.start + each.start)
    if first.statement.block is not last.statement.block:
        return False
    if first.statement is last.statement:
        kinds = {(is_in_code(each), each.written.isdigit()) for each in (first, last)}
        is_explained = first.statement.form is Form.CODE and len(kinds) > 1
        return is_explained or bool(
            _RESTATES.fullmatch(first.statement.text, first.end, last.start)
        )
    between = first.statement.section.text[first.statement.start : last.statement.start]
    is_above = first.statement.form is Form.CODE and between.count("\n") == 1
    return is_above and not is_in_code(first) and bool(_COMMENT.match(between)) and is_in_code(last)
