"""The version of a product that a plan builds on."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Self

from tiebreak.documents.section import Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.data import table
from tiebreak.language.mentions import Mention, is_binding_text, stated, subject_at
from tiebreak.language.owners import is_trial
from tiebreak.language.subjects import LIGHT, Likeness
from tiebreak.language.words import stems
from tiebreak.text.patterns import DIGIT, regex

_PRODUCTS = {name: row.split()[0] for row in table("words")["versioned"] for name in row.split()}
_VERSION = regex(
    r"(?<![\w.#-])(?P<product>[A-Za-z.][\w.#]*) (?:version |v)?(?P<open>>=? ?|≥ ?)?"
    r"(?P<number>\d{1,3}(?:\.\d+)*+)(?![\w%/–-]|,? (?:and|or|to|through) \d|, \d)"
    r"(?P<more>\+|\.x|(?: LTS)? (?:or|and) (?:later|newer|higher|above|up))?"
)
_LAST_WORD = regex(r"(?<![\w.#])([\w.#]+) +(?:version +|[>≥=]+ *)?$")
# As code writes it too: `python:3.11`, `"react": "^18` and `go1.22`.
_BEFORE_A_VERSION = regex(r"(?i)([a-z.][a-z.#]*|k8s)(?:[ _-]version)?[\s`\"':=@^~>≥(-]*$")
_UNSAID = LIGHT | stems("version runtime language lts minimum later newer higher")
_MINIMUM = regex(r"\b(?:minimum|min|at least)\b", re.IGNORECASE)


class Version(Mention):
    product: str
    parts: tuple[int, ...]
    is_a_floor: bool

    def keys(self) -> Iterable[Hashable]:
        return [self.product]

    def differs_from(self, other: Self) -> bool:
        size = min(len(self.parts), len(other.parts))
        older, newer = sorted((self, other), key=lambda each: each.parts[:size])
        if older.parts[:size] == newer.parts[:size]:
            return False
        return newer.is_a_floor or not older.is_a_floor

    def is_proved(self, other: Self, likeness: Likeness) -> bool:
        if self.subject.is_label or other.subject.is_label:
            return True
        return likeness is Likeness.SAME and self.statement.section is not other.statement.section


def ends_with_product(text: str) -> bool:
    return bool((found := _LAST_WORD.search(text)) and found[1].lower() in _PRODUCTS)


def product_ending(text: str) -> str:
    """The product whose version could follow this text, or nothing."""
    found = _BEFORE_A_VERSION.search(text)
    return _PRODUCTS.get(found[1].lower(), "") if found else ""


def follows_a_product(claim: Claim) -> bool:
    return ends_with_product(claim.statement.text[max(0, claim.start - 24) : claim.start])


def _read(statement: Statement) -> Iterator[Version]:
    if not is_binding_text(statement) or not DIGIT.search(statement.text):
        return
    every = _VERSION.finditer(statement.text)
    by_span = {each.span(): each for each in every if each["product"].lower() in _PRODUCTS}
    if not by_span or is_trial(statement):
        return
    products = [_PRODUCTS[each["product"].lower()] for each in by_span.values()]
    for span, clause in stated(statement, list(by_span)):
        found = by_span[span]
        product = _PRODUCTS[found["product"].lower()]
        if products.count(product) == 1:
            subject = subject_at(clause, span, list(by_span), _UNSAID, borrows=False)
            parts = tuple(map(int, found["number"].split(".")))
            is_a_floor = found["more"] not in (None, ".x") or bool(found["open"])
            is_a_floor = is_a_floor or bool(_MINIMUM.search(statement.text))
            yield Version(statement, *span, subject, product, parts, is_a_floor)


versions = per_statement(_read)
