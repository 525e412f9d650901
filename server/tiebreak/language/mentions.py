"""A mention is a value, with the subject that the text gives it to."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Form, Statement
from tiebreak.language.claim import Claim
from tiebreak.language.clauses import Clause, clauses_of, coordinated
from tiebreak.language.owners import is_trial, owner_words
from tiebreak.language.polarity import is_affirmed
from tiebreak.language.setting import is_in_a_note, role_at
from tiebreak.language.subjects import (
    Likeness,
    Phrase,
    Subject,
    label_phrase,
    likeness,
    phrases_in,
    subject_of,
    things_among,
)
from tiebreak.language.tokens import Sort, Token, tokens
from tiebreak.language.words import Words, stems, words
from tiebreak.text.patterns import regex

Offsets = tuple[int, int]

NO_TEXT = Form.HEADING, Form.CODE

_ID = regex(r"(?:[A-Z]{1,6}-0\d+|(?:N?FR|REQ|SC|AC|US|[DRT])-?\d+)[a-z]?")
_AUXILIARIES = ("is", "are", "has", "have", "must", "shall", "will", "can")
_FRONTS = ("with", "without", "in", "at", "under", "as")
_INNER_LABEL = regex(r"((?:[\w-]+ ){0,4}[\w-]+) *: +`?")
_STEP = regex(r"(?:THEN|AND|Then|And)\b")
_KIND_OF_LINE = stems("decision recommendation recommended chosen selected verdict conclusion note")


class Mention(Claim):
    subject: Subject

    @property
    def value(self) -> str:
        return self.written.replace("`", "")

    @property
    def claim(self) -> Claim:
        """What a fix rewrites."""
        return self

    @property
    def has_one_value(self) -> bool:
        """Whether the wording leaves no room for a second value in the next entry of a list."""
        return len(self.statement.cells) <= 2 and (
            self.subject.is_label or self.statement.checked is None
        )

    def keys(self) -> Iterable[Hashable]:
        """Two mentions are compared if they have a key in common."""
        raise NotImplementedError

    def differs_from(self, other: Self) -> bool:
        raise NotImplementedError

    def likeness_to(self, other: Self, ambient: Words) -> Likeness:
        return likeness(self.subject, other.subject, ambient)

    def is_proved(self, other: Self, likeness: Likeness) -> bool:
        """Whether names that are this much alike are surely the names of one thing."""
        raise NotImplementedError


def states_values(statement: Statement) -> bool:
    return is_binding_text(statement) and not is_trial(statement)


def is_binding_text(statement: Statement) -> bool:
    return statement.role in BINDING and (statement.form not in NO_TEXT or is_in_a_note(statement))


def is_a_step(statement: Statement) -> bool:
    """What follows `THEN` holds in its scenario alone."""
    return bool(_STEP.match(statement.text))


def is_part_of_code(statement: Statement, span: Offsets) -> bool:
    """A piece of a command, path or expression, and not all that stands in its backticks."""
    around = [each for each in tokens(statement.text) if each.start <= span[0] < each.end]
    return any(t.sort is Sort.NAME and len(t.text) > span[1] - span[0] + 2 for t in around)


def stated(statement: Statement, spans: Sequence[Offsets]) -> Iterator[tuple[Offsets, Clause]]:
    """The spans that the statement stands behind, each with its clause."""
    for clause in clauses_of(statement):
        for span in spans:
            is_here = clause.holds(span[0]) or clause.holds(span[1] - 1)
            if is_here and role_at(statement, span[0]) in BINDING and is_affirmed(clause, span[0]):
                yield span, clause


def subject_at(
    clause: Clause,
    span: Offsets,
    values: Sequence[Offsets],
    dropped: Words,
    inside: Sequence[Phrase] = (),
    *,
    borrows: bool = True,
    lead: Words = frozenset(),
) -> Subject:
    """What the value at `span` belongs to. `inside` is what the value itself says of that.

    The words in `lead` may stand between a label and its value.
    """
    statement, parts = clause.statement, coordinated(clause)
    own = next((part for part in parts if part.touches(*span)), clause)
    if len(values) == 1 and _is_in_apposition(own, span, parts):
        own, parts = clause, [clause]
    verb = _verb_of_a_task(own)
    phrases = phrases_in(verb, dropped, values) if verb else []
    phrases += (*phrases_in(own.tokens[len(verb) :], dropped, values), *inside)
    if parts != [own]:
        phrases += (x for part, x in _cases_in(clause, (*values,), dropped) if part is not own)
    if (label := _label_over(own, span, dropped, lead)) is not None:
        narrower = [each for each in phrases if each.narrows or each in inside]
        return subject_of(statement, [*label, *narrower], label=_text_of(label), borrows=borrows)
    if _has_no_subject(own, parts) and (first := _opening(clause, own, values, dropped)):
        phrases.insert(0, first)
    if clause.column and statement.body:
        phrases = [*_row_name(clause, dropped), *phrases]
    said = clause.tokens if len(values) == 1 else own.tokens
    around = [token for token in said if not span[0] <= token.start < span[1]]
    return subject_of(statement, phrases, borrows=borrows, around=around)


@lru_cache(maxsize=4)  # a clause may list hundreds of values
def _cases_in(
    clause: Clause, values: tuple[Offsets, ...], dropped: Words
) -> list[tuple[Clause, Phrase]]:
    """What its parts with no value narrow the others to, as `For free accounts, …` does."""
    parts, found = coordinated(clause), []
    for part in parts:
        if not any(part.touches(*each) for each in values):
            is_fronted = part is parts[0] and part.lowers[0] in _FRONTS
            opening = phrases_in(part.tokens, Words() if is_fronted else dropped)[:1]
            found += [(part, replace(p, narrows=True)) for p in opening if p.narrows or is_fronted]
    return found


def _verb_of_a_task(part: Clause) -> Sequence[Token]:
    """With the id and tags before it. `Resize thumbnails` is no kind of thumbnail."""
    statement = part.statement
    if statement.checked is None or statement.label or not part.is_first:
        return ()
    verbs = (i for i, t in enumerate(part.tokens[:8]) if t.text.isalpha() and t.text.istitle())
    return part.tokens[: next((i for i in verbs if len(part.tokens[i].text) > 1), -1) + 1]


def _is_in_apposition(own: Clause, span: Offsets, parts: Sequence[Clause]) -> bool:
    """`The session cookie, sid`."""
    if len(parts) < 2 or not own.statement.text[: span[0]].rstrip(" `").endswith(","):
        return False
    return all(span[0] <= t.start < span[1] or t.sort is Sort.MARK for t in own.tokens)


def _label_over(part: Clause, span: Offsets, dropped: Words, lead: Words) -> list[Phrase] | None:
    """The label, or row and column, if the value is the first thing said after it."""
    statement = part.statement
    if inner := _inner_label(statement, span):
        return [label_phrase(inner, dropped)]
    if not (part.is_first and statement.label and span[0] >= statement.body):
        return None
    before = [token for token in part.tokens if token.end <= span[0]]
    if any(token.sort is Sort.NUMBER or set(token.stems) - dropped - lead for token in before):
        return None
    if part.column:
        return _row_name(part, dropped)
    return [label_phrase(statement.label, dropped)] if names_a_thing(statement.label) else None


def _inner_label(statement: Statement, span: Offsets) -> str:
    """The second label in `FR-003: Retry count: 3`."""
    found = statement.label and _INNER_LABEL.fullmatch(statement.text, statement.body, span[0])
    return found[1] if found and not names_a_thing(statement.label) else ""


def names_a_thing(label: str) -> bool:
    """`FR-003` and `Decision` only say what kind of line this is."""
    return bool(owner_words(label)) or not (_ID.fullmatch(label) or words(label) & _KIND_OF_LINE)


def _row_name(clause: Clause, dropped: Words) -> list[Phrase]:
    row = label_phrase(clause.statement.label, dropped)
    column = label_phrase(clause.column, dropped)
    return [row, column] if owner_words(clause.column) else [row]


def _text_of(label: Sequence[Phrase]) -> str:
    return " ".join(each.text for each in label)


def _has_no_subject(own: Clause, parts: Sequence[Clause]) -> bool:
    return bool(parts) and not (own is parts[0] and own.is_first)


def _opening(
    clause: Clause, own: Clause, values: Sequence[Offsets], dropped: Words
) -> Phrase | None:
    """`Links are signed and expire in a day` says this of links."""
    name = Words().union(*[phrase.words for phrase in phrases_in(own.tokens, dropped, values)])
    opens_with_a_verb = own.lowers[0].endswith("ed") or own.lowers[0] in _AUXILIARIES
    if (things_among(name) and not opens_with_a_verb) or (len(values) > 1 and not name):
        return None
    first = next((c for c in clauses_of(clause.statement) if c.column == clause.column), clause)
    return next(iter(phrases_in(first.tokens, dropped, values)), None)
