"""The place of a name in its sentence, and how likely two such places are to hold one thing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from tiebreak.claims.likeness import Context, cosine, echo, weight
from tiebreak.claims.names import Name, Style, names
from tiebreak.formats.section import Form, Section, Statement, per_section, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import is_binding, surroundings
from tiebreak.language.words import COMMON, STRUCTURE, Words, shared, stem, word_list, words
from tiebreak.text.patterns import regex

REACH = 4  # how many words on each side of a name describe it
MAX_NAMES = 12  # a statement with more is a list of them, and describes none

_LITERAL = regex(r"`([\w~./@$-][\w./:@$-]{2,80})(?:\([^`]*\))?`|\"([^\s\"]{3,30})\"")
_LITERAL_SHAPES = regex(
    r"(?P<route>/[\w/:-]+$)|(?P<folder>[~.]|.*/$)|(?P<scoped>.*/)|(?P<hyphened>.*-)|(?P<word>.)"
)
# Words that, next to a name, say what kind of thing it is.
_KIND = (
    r"(?:environment variable|env var\w*|variable|table|column|field|object|key|flag|option"
    r"|param\w*|workflow|function|method|module|class|endpoint|route|header|event|job|script|file"
    r"|director\w+"
    r"|folder|component|service|constant|property|setting|queue|topic|model|type|interface|prefix"
    r"|suffix|cookie|annotation|label|secret|branch|package|struct|enum|hook|index|bucket|channel"
    r"|namespace|contract|schema|path|port|role|permission|scope|metric|collection)s?"
)
_SAME_KIND = {stem("route"): "endpoint", "method": "function"}
_KIND_AFTER = regex(rf"(?:\([^()]*\))?[`\"]?(?: and [`\w]+)? ({_KIND})\b", re.IGNORECASE)
_KIND_BEFORE = regex(rf"\b({_KIND}) *(?:[:(]|named|called)? *[`\"]?$", re.IGNORECASE)
_FILE = "file"
_IS_A_TEST = regex(r"test|spec\b", re.IGNORECASE)


class Frame(Context, frozen=True):
    """A statement without one of its names. Get one from `_frame_of`."""

    head: Words  # the word on each side
    parts: Words  # of the name itself
    company: frozenset[str]  # the statement's other names
    alike: int  # how many of those have the same shape
    is_code: bool


_frame_of = lru_cache(maxsize=16_384)(Frame)


class Slot(Claim):
    shape: str  # names of different shapes are never rivals
    spelling: str
    kind: str  # `table` in `the audit_log table`; empty where the sentence does not say
    company: frozenset[str]
    alike: int
    _frame: Frame | None = None

    @property
    def name(self) -> str:
        """Of a file, without its folder."""
        return self.written.rpartition("/")[2] if self.shape.startswith(_FILE) else self.written

    @property
    def frame(self) -> Frame:
        """Made on request, as names in code seldom need one."""
        if self._frame is None:
            self._frame = _framed(self)
        return self._frame


@per_section
def _names_by_statement(section: Section) -> dict[Statement, list[Name]]:
    return {each: list(found) for each, found in groupby(names(section), lambda n: n.statement)}


@per_section
def described_slots(section: Section) -> tuple[Slot, ...]:
    """Those in sentences that say what will be built."""
    return tuple(
        slot
        for slot in slots(section)
        if slot.statement.form is not Form.CODE and is_binding(slot.statement)
        if len(slot.company) < MAX_NAMES
    )


@per_statement
def slots(statement: Statement) -> Iterator[Slot]:
    """Every name and quoted literal, whatever its role: each use shows that it is known."""
    named = _names_by_statement(statement.section).get(statement, [])
    found = [(name.start, name.end, _shape(name), _spelling(name)) for name in named]
    is_code = statement.form is Form.CODE
    for literal in () if is_code else _LITERAL.finditer(statement.text):
        (start, end), text = literal.span(literal.lastindex or 0), literal[literal.lastindex or 0]
        looks = _LITERAL_SHAPES.match(text)
        if looks and not any(name.start < end and start < name.end for name in named):
            found.append((start, end, looks.lastgroup or "", text.lower().rstrip("/")))
    spellings = frozenset(spelling for *_, spelling in found)
    for start, end, shape, spelling in found:
        alike = {other for *_, its, other in found[:MAX_NAMES] if its == shape} - {spelling}
        kind = "" if is_code else _kind(statement.text, start, end)
        company = shared(spellings - {spelling}) if len(found) <= MAX_NAMES else spellings
        yield Slot(statement, start, end, shape, spelling, kind, company, len(alike))


def _shape(name: Name) -> str:
    if name.style is Style.PATH:
        return f"{_FILE} {name.text.rpartition('.')[2]} {bool(_IS_A_TEST.search(name.text))}"
    return "route" if name.style is Style.ROUTE else name.style.name


def _spelling(name: Name) -> str:
    return name.text.lower() if name.style is Style.ROUTE else name.spelling


def _kind(text: str, start: int, end: int) -> str:
    found = _KIND_AFTER.match(text, end) or _KIND_BEFORE.search(text[max(0, start - 30) : start])
    kind = stem(found[1].split()[-1]) if found else ""
    return _SAME_KIND.get(kind, kind)


def _framed(slot: Slot) -> Frame:
    statement = slot.statement
    before, after = word_list(statement.text[: slot.start]), word_list(statement.text[slot.end :])
    label = word_list(statement.label) if slot.start >= statement.body else []
    said = Words(before + after) - STRUCTURE
    last = slot.written.rstrip("/").rpartition("/")[2]
    return _frame_of(
        near=Words(before[-REACH:] + after[:REACH] + label) - STRUCTURE,
        said=said,
        around=said | surroundings(statement),
        head=Words(before[-1:] + after[:1]) - COMMON - STRUCTURE,
        parts=words(last.rpartition(".")[0] or last),
        company=slot.company,
        alike=slot.alike,
        is_code=statement.form is Form.CODE,
    )


@lru_cache(maxsize=32_768)
def likeness(one: Frame, other: Frame) -> float:
    """Not symmetric: it counts for much that the words around `one` spell out the other's name."""
    return (
        -1.5
        + 0.2 * min(weight(one.near & other.near), 4)
        + 0.5 * cosine(one.near, other.near)
        + 0.2 * min(weight(echo(one, other)), 3)
        + 0.3 * cosine(one.said, other.said)
        + 0.4 * (len(one.head & other.near) + len(other.head & one.near))
        + 1.3 * min(len(one.company & other.company), 2)
        + 1.4 * weight(other.parts & one.around) / (weight(other.parts) + 0.5)
        - 0.35 * other.is_code
        - 0.55 * (min(one.alike, 2) + min(other.alike, 2))
    )
