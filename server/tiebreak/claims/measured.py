"""What a quantity is a quantity of."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tiebreak.claims.gauges import KINDS, Gauge, gauge_of
from tiebreak.formats.roles import BINDING
from tiebreak.formats.section import Form, Statement, per_statement
from tiebreak.language.numbers import UNITS
from tiebreak.language.quantities import BARE, Bound, Quantity, family_of, quantities_in
from tiebreak.language.setting import (
    all_words,
    clauses,
    column_at,
    heading_topic,
    is_prose,
    is_test_data,
    lead_topic,
    phrases,
    role_at,
    span_around,
)
from tiebreak.language.words import (
    COMMON,
    MEASURES,
    STRUCTURE,
    Words,
    shared,
    stem,
    stems,
    word_list,
    words,
)
from tiebreak.text.patterns import regex

REACH = 5  # how many words on each side of a number can name it
MAX_AMOUNTS = 20  # a statement with more is data, and each would be compared with all the rest
LOCAL = "under its own heading and lead-in"

_RETRY = stem("retry")
_CONFIG = ("yaml", "yml", "toml", "ini", "env", "properties")
_NONE = Words()
_UNIT_WORDS = stems(" ".join(UNITS))
_PER_STEP = stems("duration time estimate effort total score progress wave order priority line")
_PLAIN_COLUMNS = stems("value default target setting limit requirement amount note constraint")
_BEFORE_VALUE = regex(
    r"[\s`~≈<>≤≥=]*(?:(?:about|under|within|at|most|least|up|to|max|min|maximum|minimum|of|every"
    r"|after|defaults?|less|than|is)\b[\s:]*){0,3}",
    re.IGNORECASE,
)
_QUALIFIER = regex(
    r"[\s`,(]*(?:for|when|if|unless|during|on|in|per|with|without|under|at|until|after)\s[^.;,()]*",
    re.IGNORECASE,
)
# Too slight to be a subject, but enough to tell two labels apart.
_MARKS_A_CASE = regex(r"\d+|\b(?:before|after|with|without|no|not|on|off|in|out|up|[b-z])\b")
_LIMITING = KINDS | stems("limit maximum minimum threshold cap target budget cache")
_CAPS = stems("limit cap count")
_DEMANDS = regex(r"\b(?:must|shall|should|after|every)\b", re.IGNORECASE)
_OBSERVED = regex(
    r"\b(?:could|would|might|(?<![a-z] )results?|baseline|measured|observed"
    r"|(?<!must )(?<!shall )(?<!should )(?<!not )(?<!to )(?:shows?|confirms?)|showed|took|was"
    r"|were|ran|conducted|tested|additional|remaining|estimated?|group \d|wave \d)\b",
    re.IGNORECASE,
)
_IS_A_READING = regex(r"(?!99)\d\d+\.\d")  # nobody picks 44.4% as a target
_HAS = regex(r"\b(?:has|is at|sits at|stands at) (?:only )?$")
_CONTINGENT = regex(r"if\b[^,]*, (?:increase|decrease|raise|lower|reduce|bump)\b", re.I)
_ONE_FIELD = regex(r"`[a-z]+`")  # such as `name`, which many things have
_PLURAL = regex(r"[^su]s$", re.IGNORECASE)
_TESTS = regex(r"(?:write )?test\b(?! (?:coverage|suite|expectations|files?)\b)", re.IGNORECASE)
_CONSTANT = regex(r"[A-Z][A-Z\d]*(?:_[A-Z\d]+)+")
_DECLARED = regex(r"\b(?:const|final|static|val|readonly|#define)\b")
_CHANGE = regex(r"\bfrom\s*[~<>]?$|\b(?:was|were|instead of|rather than|not|than the)\s*$", re.I)
_COMPARED = regex(r"(\w+)`? *(?:[<>]=?|[≤≥]) *$")
_CHANGED_TO = regex(r"\s*(?:→|->|=>)")
_PER = regex(r"(?:[^,;.()`\d]{0,25}?\bper |(?: ?[A-Za-z]+){0,2}/\d*)(\w+)\b(?![/.]\w)", re.I)
_IN_A_FILE = regex(r" (?:in|to|at) `?[\w./-]+\.[a-z]{1,4}`?\.?$")  # where a task does its work
_MEASURE_BEFORE = regex(r"\b(port|size|threshold|factor|score|depth|similarity) (?:\w+ ){0,2}$")
_NOUNS_AFTER = regex(
    r"(?:[ -](?!(?:of|to|in|on|for|and|or|with|the|if|at|by|from|per|is|are|when|before|after|then"
    r"|as|max\w*|min\w*)\b)[A-Za-z]+){1,2}"
)
_NOUNS_BEFORE = regex(r"((?:[A-Za-z]+ +)?[A-Za-z]+)`? *(?:[:(=]|\b(?:of|is|to))[ <>~≤≥`]*$")


class Measured(Struct, eq=False):
    quantity: Quantity
    label: str  # the label, row or constant whose whole value this is; else empty
    meaning: tuple[Words, str, object] | None  # None for a label that names nothing
    gauge: Gauge

    @property
    def statement(self) -> Statement:
        return self.quantity.statement

    @property
    def subject(self) -> object:
        """The same for labels that mean one thing."""
        is_local = self.meaning is not None and self.meaning[2] is LOCAL
        statement = self.statement
        return (
            (self.meaning, statement.section.home, statement.parent) if is_local else self.meaning
        )

    def moved_to(self, statement: Statement) -> "Measured":
        return Measured(self.quantity.moved_to(statement), self.label, self.meaning, self.gauge)


@per_statement
def measured(statement: Statement) -> Iterator[Measured]:
    """The quantities that say what will be built."""
    amounts = quantities_in(statement)
    for quantity in amounts if len(amounts) <= MAX_AMOUNTS else ():
        if role_at(statement, quantity.start) in BINDING and not _is_replaced(quantity):
            yield measure(quantity, amounts)


def measure(quantity: Quantity, neighbours: tuple[Quantity, ...]) -> Measured:
    statement = quantity.statement
    label, condition = _label(quantity, neighbours)
    setting = heading_topic(statement.section) | lead_topic(statement)
    named_as = f"{label} {condition}"
    key = shared((words(named_as) | Words(_MARKS_A_CASE.findall(named_as.lower()))) - _UNIT_WORDS)
    noun, family = quantity.dimension, family_of(quantity)
    before = statement.text[max(0, quantity.start - 30) : quantity.start]
    if noun == BARE and not label and (kind := _MEASURE_BEFORE.search(before)):
        noun = stem(kind[1])
    elif noun == "times" and _RETRY in all_words(statement):
        noun = _RETRY
    elif noun == BARE and (counted := _counted_by(label or _name_of(quantity) or statement.label)):
        noun = counted
    near, said = _near(quantity, neighbours) - {noun}, all_words(statement)
    per = _PER.match(statement.text, quantity.end)
    is_trial = is_test_data(statement)
    is_bounded = quantity.bound in (Bound.AT_MOST, Bound.AT_LEAST)
    gauge = gauge_of(
        near=near | ({noun} if family == BARE != noun else set()),
        said=said,
        around=said | setting,
        noun=noun,
        is_count=family == BARE,
        amount=(quantity.low, quantity.high),
        bound=quantity.bound,
        phrase=words(quantity.written) if family == BARE else _NONE,
        head=shared(_head(quantity, label)),
        key=key,
        per=words(per[1]) if per else _NONE,
        company=frozenset((q.dimension, q.low) for q in neighbours if q is not quantity),
        is_limit=is_bounded or bool(near & _LIMITING or _DEMANDS.search(statement.text)),
        sets_a_value=not is_trial and _sets_a_value(quantity, label, near, noun),
    )
    scope = _scope(statement, key, setting, is_trial)
    return Measured(quantity, label, (key, family, scope) if scope else None, gauge)


def _name_of(quantity: Quantity) -> str:
    compared = _COMPARED.search(
        quantity.statement.text, max(0, quantity.start - 50), quantity.start
    )
    return quantity.name or (compared[1] if compared else "")


def _counted_by(label: str) -> str:
    """The `connection` of `Max connections: 10`, and of `Connection limit: 10`."""
    named = word_list(label)
    if len(named) > 1 and named[-1] in _CAPS:
        return "" if named[-2] in MEASURES | COMMON else named[-2]
    return named[-1] if named and _PLURAL.search(label) else ""


def _head(quantity: Quantity, label: str) -> Words:
    """The `overlap` of `15% overlap`, and of `an overlap of 15%`."""
    text = quantity.statement.text
    if quantity.name:
        return words(quantity.name) - _UNIT_WORDS
    after = _NOUNS_AFTER.match(text, quantity.end)
    if after and (named := words(after[0]) - COMMON):
        return named
    before = _NOUNS_BEFORE.search(text[max(0, quantity.start - 50) : quantity.start])
    return words(label) if label or not before else words(before[1]) - COMMON


def _sets_a_value(quantity: Quantity, label: str, near: Words, noun: str) -> bool:
    statement = quantity.statement
    start, end = span_around(clauses(statement), quantity.start)
    if _TESTS.match(statement.text) or _OBSERVED.search(
        f"{statement.label} {statement.text[start:end]}"
    ):
        return False
    if not is_prose(statement):
        is_config = statement.block.language in _CONFIG and len(word_list(quantity.name)) > 1
        return (
            bool(label or is_config)
            if quantity.name
            else statement.text.startswith(("#", "//", "-", "*"))
        )
    if quantity.dimension == "share" and _HAS.search(statement.text, 0, quantity.start):
        return False
    if _IS_A_READING.match(quantity.written) or _CONTINGENT.match(statement.text, statement.body):
        return False
    return noun != BARE or bool(near & _LIMITING and (label or quantity.name))


def _scope(statement: Statement, key: Words, setting: Words, is_trial: bool) -> object:
    """Where a label keeps one meaning: `Upload timeout` anywhere, `Timeout` under its heading."""
    if _ONE_FIELD.fullmatch(statement.label) and key == words(statement.label):
        return LOCAL
    if any(not _MARKS_A_CASE.fullmatch(word) for word in key - MEASURES - STRUCTURE):
        return "anywhere"
    if is_trial or not key & MEASURES:
        return None
    is_top = not statement.parent and len(statement.section.titles) <= 1
    is_general = is_top and key.isdisjoint(_PER_STEP)
    return (setting,) if is_general else LOCAL


def _is_replaced(quantity: Quantity) -> bool:
    text = quantity.statement.text
    before = text[max(0, quantity.start - 15) : quantity.start]
    return bool(_CHANGE.search(before) or _CHANGED_TO.match(text, quantity.end))


def _label(quantity: Quantity, neighbours: tuple[Quantity, ...]) -> tuple[str, str]:
    statement = quantity.statement
    if quantity.name:
        is_constant = _CONSTANT.fullmatch(quantity.name) or _DECLARED.search(statement.text)
        is_setting = statement.form is not Form.CODE or is_constant
        return (quantity.name if is_setting and len(words(quantity.name)) > 1 else ""), ""
    start, end, label = statement.body, len(statement.text), statement.label
    if statement.form is Form.ROW:
        if quantity.start < statement.body or not words(label):
            return "", ""
        start, end = span_around([(c.start, c.end) for c in statement.cells], quantity.start)
        column = column_at(statement, quantity.start)
        label = label if words(column) <= _PLAIN_COLUMNS else f"{label} {column}"
    if (
        not statement.label
        or start > quantity.start
        or not _BEFORE_VALUE.fullmatch(statement.text, start, quantity.start)
    ):
        return "", ""
    rivals = [q for q in neighbours if q.dimension == quantity.dimension and start <= q.start < end]
    if len(rivals) > 1 and "(" not in statement.text[quantity.end : rivals[1].start]:
        return "", ""
    condition = _QUALIFIER.match(statement.text, quantity.end, end)
    return label, condition[0] if condition else ""


def _near(quantity: Quantity, neighbours: tuple[Quantity, ...]) -> Words:
    statement = quantity.statement
    text = statement.text
    if len(word_list(quantity.name)) > 1:
        return words(quantity.name) - _UNIT_WORDS
    start, end = statement.body if statement.body <= quantity.start else 0, len(text)
    if statement.cells or any(q is not quantity and q.dimension != BARE for q in neighbours):
        phrase_start, end = span_around(phrases(statement), quantity.start)
        start = max(start, phrase_start)
    if where := _IN_A_FILE.search(text, quantity.end, end):
        end = where.start()
    label = word_list(f"{statement.label} {column_at(statement, quantity.start)}")
    before = word_list(text[start : quantity.start])[-REACH:]
    after = word_list(text[quantity.start : max(end, quantity.end)])[: REACH + 1]
    return Words((*label, *before, *after)) - _UNIT_WORDS - STRUCTURE
