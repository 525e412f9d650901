"""Whether two mentions of one value give it to the same subject.

Proof is the sameness by which the index of subjects sets two values against each other. Words that
two mentions merely share can light a line, and never change it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tiebreak.documents.section import Form, Statement
from tiebreak.language.claim import Claim
from tiebreak.language.clauses import Clause, clauses_of, coordinated
from tiebreak.language.corpus import Corpus
from tiebreak.language.data import table
from tiebreak.language.measures import implied_by
from tiebreak.language.mentions import subject_at
from tiebreak.language.numbers import UNITS
from tiebreak.language.owners import CASES, are_parallel, form_of
from tiebreak.language.quantities import BARE, Quantity, family_of
from tiebreak.language.setting import all_words
from tiebreak.language.spellings import Name, is_enclosed, is_in_code, names_in, occurrences
from tiebreak.language.subjects import (
    LIGHT,
    Likeness,
    Phrase,
    Subject,
    label_phrase,
    likeness,
    subject_of,
    things_among,
    with_kin,
)
from tiebreak.language.values import Chain, End, Pick, Release, amounts_in
from tiebreak.language.words import COMMON, STRUCTURE, Words, contrasted, stems, word_list, words
from tiebreak.text.patterns import regex

_TABLE = table("subjects")
_UNIT_WORDS = stems(" ".join(UNITS))
_UNSAID = (LIGHT | _UNIT_WORDS | stems("times least")) - stems("default minimum")
_BOUNDS = stems("maximum minimum limit cap")
_ARTICLES = ("the", "a", "an", "each", "every")
_TEST = stems("test")
_AMBIENT = (COMMON | STRUCTURE) - CASES
_NO_NAME = COMMON | STRUCTURE | LIGHT | _BOUNDS | {"not"}
_NO_TOPIC = _NO_NAME | _UNSAID
_KINDS = stems(f"{_TABLE['kinds']['chosen']} {_TABLE['owners']['aspects']}")
_LINES_ABOVE = 30
_REACH = 4  # words on each side of a value in code, within which its subject is named
_COMMENT = regex(r"#|//|/?\*|--")
_RESTATES = regex(r"[\s`*]*(?:[(=—–]|or |i\.e\.,? )[\s`*~]*")
_KEY = regex(r"([A-Za-z_][\w.-]*)[\"'`)]?\s*(?::=|[<>=]=?|:)\s*[\"'`{]?$|--([\w-]+)[ =]$")
_GIVES = regex(r"(?i)(?:[:=]|\b(?:is|be|set to|defaults?(?: to| is)?|defaulting to)) *[`\"']?$")
_HOST = regex(r"(?:localhost|\d\.\d+):$")


class Tie(IntEnum):
    NONE = 0
    MAYBE = 1  # they share words
    LIKELY = 2  # their names share much, or most mentions of the figure are on one topic
    PROVED = 3


class _Reading(NamedTuple):
    subject: Subject
    name: Words  # without the words that any name may have
    said: Words  # by its whole statement
    near: Words  # its name, or the words beside it if it has none
    counted: Words


def subject_of_value(value: Claim) -> Subject:
    """As the index of subjects names it, also where the text does not state it as a rule."""
    statement = value.statement
    amounts = [each for each in amounts_in(statement) if not isinstance(each, End)]
    whole = next(filter(value.overlaps, amounts), value)
    key = "port" if _HOST.search(whole.before) else getattr(whole, "name", "")
    is_keyed = whole.before.endswith("=") or is_in_code(whole)
    if not key and is_keyed and (found := _KEY.search(whole.before[-80:])):
        key = found[found.lastindex or 0]
    if words(key) - _UNIT_WORDS:
        dropped = _UNSAID if words(key) - _UNSAID else _UNIT_WORDS
        subject = subject_of(statement, [label_phrase(key, dropped)], label=key, borrows=False)
        line = Words() if subject.is_constant else words(whole.before) - words(key) - _NO_NAME
        subject.owner |= line  # the command or call that it is in
        return subject
    clause = _clause_of(whole)
    if not clause or is_in_code(whole):
        return subject_of(statement, [Phrase(_beside(whole) - _UNSAID, False, "")], borrows=False)
    spans = [(each.start, each.end) for each in dict.fromkeys((whole, *amounts))]
    subject = subject_at(clause, spans[0], spans, _UNSAID, borrows=False, lead=_BOUNDS)
    names = [each for each in names_in(statement) if each.end < whole.start]
    if len(names) == len(spans) == 1 and not subject.is_label and _GIVES.search(whole.before[-24:]):
        # `Set print_copies, defaulting to 1`
        phrases = [Phrase(words(names[0].written) - _UNSAID, False, names[0].written)]
        if not phrases[0].words <= subject.name:
            return subject_of(statement, [*phrases, *subject.phrases]).implying(subject.known)
    return subject


def _clause_of(value: Claim) -> Clause | None:
    """Whole, though the hyphen of `a 30-second timeout` parts it."""
    own = [each for each in clauses_of(value.statement) if each.touches(value.start, value.end)]
    return replace(own[0], tokens=[t for each in own for t in each.tokens]) if own else None


def _beside(value: Claim) -> Words:
    return Words(word_list(value.before)[-_REACH:] + word_list(value.after)[:_REACH])


def _read(value: Claim) -> _Reading:
    statement, subject = value.statement, subject_of_value(value)
    phrases, counted, known = list(subject.phrases), Words(), Words()
    if isinstance(value, Quantity):
        known = implied_by(value)
        counted = words(value.written) - _UNSAID if family_of(value) == BARE else counted
        phrases.append(Phrase(counted, False, ""))
    if isinstance(value, End):
        end = "minimum" if value.low == value.of[0] else "maximum"
        phrases.append(Phrase(stems(end), True, ""))
    if statement.checked is not None and phrases and phrases[0].words == _TEST:
        del phrases[0]  # a task that tests a value gives it to no other case
    parts = coordinated(clause) if (clause := _clause_of(value)) else []
    here = next((each.tokens for each in parts if each.holds(value.start)), ())
    # `Export` can go without saying, and `the exporter` cannot.
    nouns = (LIGHT.intersection(b.stems) for a, b in pairwise(here) if a.lower in _ARTICLES)
    phrases += (Phrase(each, False, "") for each in nouns if not subject.is_label)
    own = words(value.written) - counted
    phrases = [replace(each, words=each.words - own) for each in phrases if each.words - own]
    name = Words().union(*(each.words for each in phrases))
    above = _lines_above(statement)
    openers = (each for each in above if _indent_of(each) < _indent_of(statement))
    owner = subject.owner | next(map(all_words, openers), Words()) - _NO_NAME
    known = known.union(subject.known, *(token.stems for token in here))
    if subject.is_label:  # `Export timeout` says what `the export timeout` does
        known |= words(subject.text)
    subject = Subject(subject.text, (*phrases,), name, owner, known, subject.is_label)
    near = name = name - _NO_NAME or (name if subject.is_label else Words())
    if not things_among(near):
        near |= (words(statement.label) | _beside(value)) - _NO_NAME - _UNSAID
    said = subject.name.union(*map(all_words, (statement, *above[:1])))
    return _Reading(subject, name, with_kin(said), near, counted)


def _lines_above(line: Statement) -> list[Statement]:
    """In its fence, the nearest first."""
    lines = line.listing.items if line.form is Form.CODE and line.listing else []
    index = bisect_left(lines, line.start, key=lambda each: each.start)
    return lines[max(0, index - _LINES_ABOVE) : index][::-1]


def _indent_of(line: Statement) -> int:
    return line.section.line_and_column(line.start)[1]


class Ties:
    """Between a value and the other mentions of it."""

    def __init__(self, value: Claim, others: Sequence[Claim], corpus: Corpus) -> None:
        self._value = value
        self._readings = {
            each: corpus.latest((_read, each.statement, each.start), each.end, partial(_read, each))
            for each in (value, *others)
        }
        subjects = ((self._readings[each].subject, each) for each in others)
        self._distinct = {(s.phrases, s.owner, s.is_label): each for s, each in subjects}.values()
        self._rivals = [each for each in others if self._are_apart(value, each)]
        unit = getattr(value, "dimension", None)
        topics = [self._topic(value, x) for x in others if getattr(x, "dimension", None) == unit]
        self._is_its_own = 2 * sum(map(bool, topics)) >= len(topics)  # the figure, in this dossier

    def tie(self, other: Claim) -> Tie:
        value = self._value
        if stand_together(value, other):
            return Tie.PROVED
        is_one_thing = _name_one_thing(value, other)
        if other in self._rivals:
            return Tie.MAYBE if is_one_thing else Tie.NONE
        if (is_one_thing and not self._may_serve_two(other)) or self._is_proved(other):
            return Tie.PROVED
        return Tie.LIKELY if is_one_thing else self.resemblance(value, other)

    def _may_serve_two(self, other: Claim) -> bool:
        """`Orders are in MySQL` and `Reports run on MySQL` can change apart."""
        if self._rivals or not isinstance(other, Pick | Release):
            return bool(self._rivals)
        mine, theirs = self._readings[self._value], self._readings[other]
        pairs = (mine, theirs), (theirs, mine)
        return all(things_among(x.name) - y.said - _KINDS for x, y in pairs)

    def _is_proved(self, other: Claim) -> bool:
        value = self._value
        mine, theirs = self._readings[value], self._readings[other]
        found, both = self._likeness(value, other), mine.name & theirs.name
        if found < Likeness.FULLER or not both or self._have_two_owners(value, other):
            return False
        shared = mine.name & theirs.subject.known | theirs.name & mine.subject.known
        if found is Likeness.FULLER and (_says_all(value) or len(shared) < 2):
            return False
        if not things_among(both) and mine.subject.owner != theirs.subject.owner:
            return False
        return not (self._may_mean_another(value, other) or self._may_mean_another(other, value))

    def _may_mean_another(self, one: Claim, other: Claim) -> bool:
        """Where the dossier gives the value to a second subject, which `one` fits as well."""
        is_lesser = not self._readings[other].name <= self._readings[one].subject.known
        return any(
            self._likeness(one, third) >= Likeness.FULLER
            and self._readings[one].name <= self._readings[third].subject.known
            and not self._are_apart(one, third)
            and (
                self._are_apart(other, third)
                or (is_lesser and self._likeness(other, third) < Likeness.FULLER)
            )
            for third in self._distinct
            if third is not one and third is not other
        )

    def _likeness(self, one: Claim, other: Claim) -> Likeness:
        return likeness(self._readings[one].subject, self._readings[other].subject, _AMBIENT)

    def _have_two_owners(self, one: Claim, other: Claim) -> bool:
        a, b = self._readings[one].subject, self._readings[other].subject
        if a.is_constant and b.is_constant:
            return False
        mine, theirs = a.owner - b.known, b.owner - a.known
        are_tasks = None not in (one.statement.checked, other.statement.checked)
        if one.statement.block is other.statement.block or are_parallel(
            one.statement, other.statement, not_neighbours=are_tasks
        ):
            return True
        # A name of two things has its owner in it, unless it is an entry of a form.
        both = a.name & b.name
        is_named = len(things_among(both) - _NO_NAME) > 1 or len(both - _BOUNDS) > 2
        is_a_form = (a.is_label and b.is_label) or _fill_one_form(one, other)
        if mine and theirs:
            return is_a_form or not is_named
        return bool(mine or theirs) and one.path == other.path and not is_named

    def _are_apart(self, one: Claim, other: Claim) -> bool:
        """Whether the text itself tells the two subjects apart."""
        mine, theirs = self._readings[one], self._readings[other]
        a, b, both = mine.subject, theirs.subject, ((mine, theirs), (theirs, mine))
        if stand_together(one, other) or (a.is_constant and a.text == b.text):
            return False
        if contrasted(a.name | mine.said & b.name, b.name | theirs.said & a.name):
            return True
        if all(x.counted and not x.counted & y.said for x, y in both):
            return True
        if isinstance(one, End) and isinstance(other, End) and one.of != other.of:
            return True
        are_labels = a.is_label and b.is_label
        are_entries = one.statement.listing and one.statement.company == other.statement.company
        if all(x.name - y.said - y.subject.known for x, y in both):
            are_named = things_among(mine.name) and things_among(theirs.name)
            is_listed = are_entries and one.statement.checked is None
            return bool(are_named and (are_labels or is_listed))
        has_two_owners = a.owner - b.known and b.owner - a.known
        return bool(are_labels and has_two_owners and _fill_one_form(one, other))

    def _topic(self, one: Claim, other: Claim) -> Words:
        return things_among(self._readings[one].said & self._readings[other].said) - _NO_TOPIC

    def resemblance(self, one: Claim, other: Claim) -> Tie:
        """Short of proof."""
        mine, theirs = self._readings[one], self._readings[other]
        shared = mine.near & theirs.said | theirs.near & mine.said
        things, topic = things_among(shared), self._topic(one, other)
        if self._is_loose(one) or self._is_loose(other):
            is_lit = len(things) > 1 or bool(things_among(mine.near & theirs.near))
            kinds = {family_of(each) for each in (one, other) if isinstance(each, Quantity)}
            is_likely = len(things & mine.near & theirs.near) > 1 and kinds == {BARE}
        else:
            a, b = one.statement, other.statement
            is_lit = bool(shared) or len(topic) > 1 or _cites(a, b) or _cites(b, a)
            is_known = len(shared) > 1 and (mine.near <= theirs.said or theirs.near <= mine.said)
            is_named = is_known or len(things) > 1 or self._likeness(one, other) is Likeness.SAME
            is_likely = bool((things and is_named) or (shared and topic and self._is_its_own))
        if not is_lit or other in self._rivals:
            return Tie.NONE
        is_contested = any(shared <= self._readings[each].said for each in self._rivals)
        is_another_case = contrasted(*(x.subject.name | x.subject.owner for x in (mine, theirs)))
        is_doubtful = is_contested or is_another_case or _says_all(one)
        return Tie.LIKELY if is_likely and not is_doubtful else Tie.MAYBE

    def _is_loose(self, value: Claim) -> bool:
        """A small figure with no unit and no key may be any of its line's numbers."""
        is_small = isinstance(value, Quantity) and value.dimension == BARE and value.low < 1000
        return is_small and not self._readings[value].subject.is_label


def _name_one_thing(one: Claim, other: Claim) -> bool:
    """Values that say what they are of: a product's version, or the `parcels` table."""
    if isinstance(one, Name):
        is_own = len(one.written) > 3 and bool(things_among(words(one.written)) - _NO_NAME)
        is_a_value = any(_GIVES.search(each.before[-24:]) for each in (one, other))
        return is_own and is_enclosed(one) and is_enclosed(other) and not is_a_value
    if isinstance(one, Release) and isinstance(other, Release):
        product = one.product or other.product
        return bool(product) and all(
            each.product or words(product) & Words(word_list(each.before)[-3:])
            for each in (one, other)
        )
    if isinstance(one, Pick):
        return not any(job.several for job in one.option.jobs)
    return isinstance(one, Chain)


def _says_all(value: Claim) -> bool:
    """`100%` is a word for all, which two subjects share with no reason."""
    return isinstance(value, Quantity) and value.dimension == "share" and value.low in (0, 100)


def _cites(one: Statement, other: Statement) -> bool:
    return other.label[-1:].isdigit() and bool(occurrences(other.label, one))


def _fill_one_form(one: Claim, other: Claim) -> bool:
    """Under sibling headings, in one fence, or in files such as `01-PLAN.md` and `02-PLAN.md`."""
    if one.path != other.path:
        return form_of(one.path) == form_of(other.path)
    return one.statement.section.titles[:-1] == other.statement.section.titles[:-1]


def stand_together(one: Claim, other: Claim) -> bool:
    """`30 s (30000 ms)`, or a line of code and the comment beside or above it."""
    if one.statement.block is not other.statement.block:
        return False
    first, last = sorted((one, other), key=lambda each: each.statement.start + each.start)
    if first.statement is last.statement:
        is_explained = first.statement.form is Form.CODE and is_in_code(first) != is_in_code(last)
        return is_explained or bool(
            _RESTATES.fullmatch(first.statement.text, first.end, last.start)
        )
    between = first.statement.section.text[first.statement.start : last.statement.start]
    is_above = first.statement.form is Form.CODE and between.count("\n") == 1
    return is_above and not is_in_code(first) and bool(_COMMENT.match(between)) and is_in_code(last)
