"""Versions of products and formats: `Node 20+`, `schema v7`, or a table's column of versions."""

import re
from collections.abc import Iterator

from tiebreak.formats.roles import BINDING
from tiebreak.formats.section import Form, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.data import table
from tiebreak.language.setting import is_hedged, is_test_data, role_at
from tiebreak.language.words import COMMON, MEASURES, STRUCTURE, words
from tiebreak.text.patterns import regex

_PRODUCTS = {
    name: group.split()[0] for group in table("words")["versioned"] for name in group.split()
}
_VERSION = regex(
    r"(?<![\w/-])(?<!\w\.)(?P<name>\.?[A-Za-z][\w.+#-]*[\w+#])`?(?: browser| runtime)?[ (]+"
    r"(?P<says_so>version:? +v?|v)?(?P<floor>[>≥]=? ?|\^)?(?P<number>\d{1,3}(?:\.\d{1,3}){0,2})"
    r"(?P<open>\+| (?:or|and) (?:later|newer|higher|above|up)\b)?(?:\.x)?(?![\w%/–-]|[.,:]\d)"
)
_IMAGE = regex(r"(?:image: *|FROM )(?P<name>[a-z]+):(?P<number>\d{1,3}(?:\.\d{1,3}){0,2})(?![\w.])")
_COUNTS_SOMETHING = regex(r" +(?!(?:is|has|as|plus|supports|uses)\b)[a-z]+s\b")
_OTHER_VERSIONS = regex(r"\s*(?:[,/&–→-]|and|or|to|through)\s*v?\d")
_OF_THE_PAST = regex(
    r"\b(?:from|since|until|before|older|below|added|introduced|removed|dropp\w+|deprecated"
    r"|fixed|released|previous\w*|not|no longer|was|were)\b",
    re.IGNORECASE,
)
_AT_LEAST = regex(r"\b(?:min(?:imum)?|at least|requires?)\b", re.IGNORECASE)


class Version(Claim):
    """Its span is the number."""

    name: str
    product: str  # the same for every spelling
    number: tuple[int, ...]
    is_floor: bool
    is_firm: bool  # False for one of several, and for one that is recalled or only weighed

    def agrees_with(self, other: "Version") -> bool:
        """`3.11` agrees with `3.11.4`, and `18+` with `20`. Two different floors do not."""
        shared = min(len(self.number), len(other.number))
        low, high = sorted((self, other), key=lambda version: version.number[:shared])
        return low.number[:shared] == high.number[:shared] or (low.is_floor and not high.is_floor)


@per_statement
def versions(statement: Statement) -> Iterator[Version]:
    text = statement.text
    if statement.form is Form.CODE:
        yield from _of_image(statement)
        return
    for found in _VERSION.finditer(text):
        name = found["name"]
        product = _PRODUCTS.get(name.lower()) if found["says_so"] or not name.islower() else None
        is_named = found["says_so"] and words(name) - COMMON - STRUCTURE - MEASURES
        # A lone `v2` is as often a milestone, or a route's prefix.
        is_exact = "." in found["number"] or found["says_so"] != "v"
        if not (product or (is_named and is_exact)) or _COUNTS_SOMETHING.match(text, found.end()):
            continue
        before = text[max(0, found.start() - 40) : found.start()]
        is_loose = _OTHER_VERSIONS.match(text, found.end()) or _OF_THE_PAST.search(before)
        is_binding = role_at(statement, found.start()) in BINDING and not is_test_data(statement)
        yield Version(
            statement,
            *found.span("number"),
            name,
            product or name.lower(),
            _parts(found["number"]),
            is_floor=bool(found["floor"] or found["open"] or _AT_LEAST.search(before)),
            is_firm=is_binding and not is_loose and not is_hedged(before),
        )


def ends_with_product(text: str) -> bool:
    """Then a number that follows is its version, as in `JUnit 5 tests`."""
    name = text.removesuffix(" ").rpartition(" ")[2]
    return name.lower() in _PRODUCTS and not name.islower()


def _of_image(line: Statement) -> Iterator[Version]:
    found = _IMAGE.match(line.text)
    if found and (product := _PRODUCTS.get(found["name"])):
        span, number = found.span("number"), _parts(found["number"])
        is_firm = line.role in BINDING
        yield Version(line, *span, found["name"], product, number, is_floor=False, is_firm=is_firm)


def _parts(number: str) -> tuple[int, ...]:
    return tuple(map(int, number.split(".")))
