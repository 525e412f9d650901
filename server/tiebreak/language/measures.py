"""Amounts that the text gives to a subject: in a sentence, after a label, or to a constant."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import takewhile
from typing import Self

from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Section, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.clauses import Clause, coordinated, is_in_brackets
from tiebreak.language.constants import settings_in
from tiebreak.language.data import table
from tiebreak.language.frequencies import frequencies_in
from tiebreak.language.mentions import (
    Mention,
    Offsets,
    is_binding_text,
    is_part_of_code,
    stated,
    subject_at,
)
from tiebreak.language.numbers import UNITS
from tiebreak.language.owners import form_of, is_trial
from tiebreak.language.quantities import (
    BARE,
    Bound,
    Quantity,
    can_both_hold,
    family_of,
    quantities_in,
)
from tiebreak.language.subjects import (
    LIGHT,
    Likeness,
    Phrase,
    Subject,
    label_phrase,
    likeness,
    phrases_in,
    subject_of,
)
from tiebreak.language.tokens import Sort, stems_of, tokens
from tiebreak.language.versions import follows_a_product
from tiebreak.language.words import (
    MEASURES,
    STRUCTURE,
    Words,
    plain_words,
    shared,
    stems,
    word_list,
    words,
)
from tiebreak.text.patterns import regex

_MAX_IN_A_SENTENCE = 3  # amounts, beyond which it is unclear whose each is
_TABLE = table("subjects")
_CEILINGS, _FLOORS = stems(_TABLE["ceilings"]), stems(_TABLE["floors"])
_UNSAID = LIGHT | stems(" ".join(UNITS)) | stems("times least exceed")
_BOUNDS = _CEILINGS | _FLOORS
_IMPLIED = {kind: _BOUNDS | stems(said) for kind, said in _TABLE["implied"].items()}
_GIVES = plain_words("is are be to of at = ( < > ≤ ≥ least most than under")
_OWN_MEASURES = (MEASURES | STRUCTURE) - stems(_TABLE["settings"])
_SET_COUNTS = stems(_TABLE["settings"]) | stems("size length depth character page")
_ESTIMATE = stems("estimate")
_RETRIES = stems("retry attempt")
_LISTED = regex(r"\s*(?:,|/|→|->|,? ?(?:and|or|then|to))\s*")
_LIKELY_SIZES = {"time": (1e-3, 1, 60, 3600, 86400), "size": (1, 1e3, 1e6)}


class Measure(Mention):
    amount: Quantity

    @property
    def value(self) -> str:
        return self.amount.written

    @property
    def claim(self) -> Claim:
        return self.amount

    def moved_to(self, statement: Statement) -> Self:
        return replace(self, statement=statement, amount=self.amount.moved_to(statement))

    def keys(self) -> Iterable[Hashable]:
        return [shared(self.subject.name - _BOUNDS) or self.subject.name, *self.subject.things]

    def differs_from(self, other: Self) -> bool:
        one, two = self.amount, other.amount
        if BARE in (one.dimension, two.dimension) and one.dimension != two.dimension:
            bare, measured = (self, other) if one.dimension == BARE else (other, self)
            return _has_the_unit_of(bare, measured) and _differ_in_any_unit(bare, measured)
        if family_of(one) != family_of(two) or ("/" in one.dimension and one.unit != two.unit):
            return False  # a limit for each minute and one for each hour often stand together
        return _count_one_thing(self, other) and (
            _end_apart(one, two) or not can_both_hold(one, two)
        )

    def is_proved(self, other: Self, likeness: Likeness) -> bool:
        one, two = self.subject, other.subject
        if words(one.text) <= _OWN_MEASURES:
            return False
        if self.is_a_tally and other.is_a_tally:
            return _is_said_twice(self, other)
        if one.name - _BOUNDS == two.name - _BOUNDS:
            return bool(one.things) or one.owner == two.owner
        if not one.things & two.things:
            return False
        are_limits = self.amount.bound is other.amount.bound in (Bound.AT_MOST, Bound.AT_LEAST)
        return len(one.name & two.meaning) + are_limits + (likeness is Likeness.SAME) >= 2

    @property
    def is_a_tally(self) -> bool:
        """How many there happen to be, which changes as the work goes on, and is no setting."""
        amount = self.amount
        is_a_rule = amount.bound is Bound.AT_MOST or _is_an_adjective(amount) or amount.name
        is_a_floor = amount.bound is Bound.AT_LEAST and "+" not in amount.written
        is_set = is_a_rule or is_a_floor or self.subject.name & _SET_COUNTS
        return family_of(amount) == BARE and not is_set

    def likeness_to(self, other: Self, ambient: Words) -> Likeness:
        found = likeness(self.subject, other.subject, ambient)
        least = Likeness.SAME if self.is_a_tally or other.is_a_tally else Likeness.FULLER
        return found if found >= least else Likeness.NONE


def _is_said_twice(one: Measure, other: Measure) -> bool:
    """Two counts are of one thing only where each has the other's every word."""
    mine, theirs = (
        words(each.statement.text[: each.start] + each.statement.text[each.amount.digits[1] :])
        for each in (one, other)
    )
    if one.subject.is_label or other.subject.is_label:
        return mine == theirs and form_of(one.path) != form_of(other.path)
    return mine - _UNSAID == theirs - _UNSAID and len(one.subject.things) > 1


def _end_apart(one: Quantity, other: Quantity) -> bool:
    """A range of what is allowed ends where a cap, or another such range, does."""
    limits = (each.low < each.high or each.bound is Bound.AT_MOST for each in (one, other))
    return family_of(one) == BARE and all(limits) and one.high != other.high


def _has_the_unit_of(bare: Measure, measured: Measure) -> bool:
    is_counted = family_of(measured.amount) == BARE
    names_it = measured.amount.dimension in bare.subject.known or bare.subject.name & _RETRIES
    is_a_setting = bare.amount.name or bare.subject.name & MEASURES or is_counted
    is_plain = bare.subject.is_label and is_a_setting and measured.amount.dimension != "share"
    return bool(is_plain or (is_counted and names_it))


def _differ_in_any_unit(bare: Measure, measured: Measure) -> bool:
    """`TIMEOUT = 5000` may be 5 seconds."""
    one, two = bare.amount, measured.amount
    sizes = _LIKELY_SIZES.get(two.dimension, (1, two.unit.size))
    readings = (replace(one, low=one.low * size, high=one.high * size) for size in sizes)
    return _count_one_thing(bare, measured) and not any(can_both_hold(r, two) for r in readings)


def _count_one_thing(one: Measure, other: Measure) -> bool:
    """3 retries are 4 attempts, and 3 files are not 4 tests."""
    nouns = {one.amount.dimension, other.amount.dimension} - {BARE, "times"}
    said = [each.subject.name & _RETRIES for each in (one, other)]
    if all(said) and said[0] != said[1]:
        return abs(one.amount.low - other.amount.low) > 1
    return len(nouns) < 2


def measures_in(statement: Statement) -> Iterator[Measure]:
    if not is_binding_text(statement):
        return
    amounts = (*quantities_in(statement), *frequencies_in(statement))
    if not amounts or is_trial(statement):
        return
    by_span = {(each.start, each.end): each for each in amounts}
    spans = list(by_span)
    for span, clause in stated(statement, spans):
        amount = by_span[span]
        if amount.name:
            yield from [_of_constant(amount)] if _is_a_setting(amount) else []
        elif _may_be_given(amount, clause, spans) and not (
            _is_in_a_series(amount, amounts)
            or is_part_of_code(statement, span)
            or follows_a_product(amount)
        ):
            yield from _of_phrase(amount, clause, spans)


def _may_be_given(amount: Quantity, clause: Clause, spans: list[Offsets]) -> bool:
    """Most amounts are given to nothing, which shows before their subject is worked out."""
    if amount.bound is Bound.ABOUT:
        return False
    if amount.statement.label:
        return True
    is_linked = amount.dimension != BARE or _is_linked(amount, clause)
    return is_linked and len(spans) <= _MAX_IN_A_SENTENCE


def _of_phrase(amount: Quantity, clause: Clause, spans: list[Offsets]) -> Iterator[Measure]:
    span, implied = (amount.start, amount.end), implied_by(amount)
    if _is_an_adjective(amount) and (noun := _noun_after(amount, clause)):
        subject = subject_of(amount.statement, noun)
    else:
        subject = subject_at(clause, span, spans, _UNSAID, _counted(amount), lead=implied)
    says_whose = any(each.text for each in subject.phrases)
    is_named = subject.is_label or (says_whose and len(spans) <= _MAX_IN_A_SENTENCE)
    is_a_guess = subject.is_said_to_be(_ESTIMATE)
    if (
        is_named
        and not is_a_guess
        and (amount.dimension != BARE or _is_given(amount, subject, clause))
    ):
        subject = subject.implying(implied)
        found = Measure(amount.statement, *span, subject, _bounded(amount, subject, clause))
        # `2 reviews pending` does not say whose they are.
        own = next((part for part in coordinated(clause) if part.holds(amount.start)), clause)
        yield from () if found.is_a_tally and own.tokens[0].start == amount.start else [found]


def _is_an_adjective(amount: Quantity) -> bool:
    return amount.statement.text.startswith("-", amount.digits[1])


def _noun_after(amount: Quantity, clause: Clause) -> list[Phrase]:
    """`A 6-digit login code` is about the code, whatever else its sentence says."""
    after = [token for token in clause.tokens if token.start >= amount.end]
    span = amount.start, amount.end
    noun = phrases_in(list(takewhile(lambda token: token.stems, after)), _UNSAID)
    cases = (each for each in phrases_in(clause.tokens, _UNSAID, [span]) if each.narrows)
    return [*noun, *cases] if noun and len(noun[0].words) > 1 else []


def _is_given(bare: Quantity, subject: Subject, clause: Clause) -> bool:
    """A number with no unit is a value only where the text gives it to something."""
    if subject.is_label:
        own = words(subject.text)
        is_whole = "." not in bare.written  # `Prerequisite: 2.1` names a task
        return bool(own & MEASURES or (is_whole and own - STRUCTURE))
    return _is_linked(bare, clause) and not subject.name.isdisjoint(MEASURES)


def _is_linked(bare: Quantity, clause: Clause) -> bool:
    before = [token for token in clause.tokens if token.end <= bare.start][-1:]
    gives = any(each.lower in _GIVES or not MEASURES.isdisjoint(each.stems) for each in before)
    return gives and not is_in_brackets(bare.statement.text, bare.start)


def _is_a_setting(assigned: Quantity) -> bool:
    """Not a variable, a line of a file, a value for one run, or one of an object's fields."""
    name, text = assigned.name, assigned.statement.text
    if f"export {name}=" in text or text.endswith(f"{name}:", 0, assigned.start):
        return False
    is_alone = sum(token.sort is Sort.NAME for token in tokens(text)) <= 2
    return name.isupper() or (is_alone and len(word_list(name)) > 1)


def _is_in_a_series(amount: Quantity, amounts: Iterable[Quantity]) -> bool:
    """`1 s, 2 s and 4 s`."""
    text = amount.statement.text
    others = (each for each in amounts if each is not amount)
    pairs = ((each, amount) if each.start < amount.start else (amount, each) for each in others)
    return any(
        _LISTED.fullmatch(text, a.end, b.start) and (a.unit == b.unit or a.dimension == BARE)
        for a, b in pairs
    )


def implied_by(amount: Quantity) -> Words:
    family = family_of(amount)
    kind = "rate" if "/" in family else "money" if family in "$€£" else family
    return _IMPLIED.get("count" if family == BARE else kind, _BOUNDS)


def _counted(amount: Quantity) -> list[Phrase]:
    """`5 failed logins` says what it counts."""
    text = amount.statement.text[amount.digits[1] : amount.end].strip(" -`")
    counted = words(text) - _UNSAID
    return [Phrase(counted, False, "")] if counted else []


def _bounded(amount: Quantity, subject: Subject, clause: Clause | None = None) -> Quantity:
    """`The limit is 5` and `locks after 5 attempts` both allow at most 5."""
    if amount.bound is not Bound.EXACT:
        return amount
    # Not its own words, or `5 min` would be a minimum.
    around = [
        t for t in (clause.tokens if clause else ()) if not amount.start <= t.start < amount.end
    ]
    said = words(amount.name or subject.text) | stems_of(around)
    if said & _FLOORS:
        return amount if said & _CEILINGS else replace(amount, bound=Bound.AT_LEAST)
    is_last = subject.name & _RETRIES or amount.statement.text.endswith("fter ", 0, amount.start)
    is_cap = said & _CEILINGS or (family_of(amount) == BARE and is_last)
    return replace(amount, bound=Bound.AT_MOST) if is_cap else amount


def _of_constant(amount: Quantity, keys: Iterable[str] = ()) -> Measure:
    name = " ".join((*keys, amount.name))
    owners = () if amount.name.isupper() else None
    phrases = [label_phrase(name, _UNSAID)]
    subject = subject_of(amount.statement, phrases, label=name, owners=owners)
    subject = subject.implying(implied_by(amount))
    return Measure(amount.statement, amount.start, amount.end, subject, _bounded(amount, subject))


_stated_measures = per_statement(lambda each: () if each.is_data else measures_in(each))


@derived
def measures(section: Section) -> list[Measure]:
    in_code = (
        _of_constant(amount, keys)
        for line, keys in settings_in(section)
        for amount in quantities_in(line)[:1]
        if amount.name
    )
    return [*_stated_measures(section), *in_code]
