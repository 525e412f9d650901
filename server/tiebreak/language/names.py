"""Names from code that the text gives to a thing: its table, route, header or variable."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import permutations
from typing import Self

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Section, Statement, per_statement
from tiebreak.language.clauses import Clause
from tiebreak.language.constants import settings_in
from tiebreak.language.data import table
from tiebreak.language.mentions import (
    Mention,
    Offsets,
    is_a_step,
    is_binding_text,
    stated,
    subject_at,
)
from tiebreak.language.owners import is_trial
from tiebreak.language.subjects import (
    LIGHT,
    Likeness,
    Subject,
    label_phrase,
    phrases_in,
    subject_of,
)
from tiebreak.language.tokens import Sort, tokens
from tiebreak.language.words import (
    STRUCTURE,
    Words,
    contrasted,
    plain_words,
    stems,
    word_list,
    words,
)
from tiebreak.text.patterns import regex

_KINDS = stems(table("subjects")["kinds"]["named"])
_ROUTE, _FILE, _VARIABLE = map(stems, ("endpoint route path url", "file path", "environment var"))
_UNSAID = LIGHT - stems("default") | stems("label store save read send sent carry pass keep come")
_KEPT_IN = [[word, "the"] for word in ("in", "into", "on", "to", "from")]
_SECRETS = stems("key secret")
_NAME = stems("name")
_DETERMINERS = plain_words("the our one a an another new each every any also add adds see")
_CALLED = regex(
    r"\b(?:named|called|labell?ed) +(?:[`\"](?P<quoted>[^`\"]{1,80})[`\"]"
    r"|(?P<plain>[A-Z]\w+|[a-z]+(?:[-_.]\w+)+)(?=[.,]?(?:\s|$)))"
)
_MAY_NAME = regex(r"`|_|/|X-|\.(?<=\w\.)\w|named |called |labell?ed ")
_TWO_NAMES = regex(r"`[^`]++`++[^`]++`++[^`]++`")
_FILE_NAME = regex(r"\w\.[a-z]{2,4}$")
_TEXT_VALUE = regex(
    r"(?P<name>[A-Za-z_][\w.-]*)(?:\s*:\s*[&\w]+(?=\s*=))?\s*[=:]\s*"
    r"(?P<quote>[\"']?)(?P<value>[A-Za-z/.][\w./:-]*)(?P=quote)[;,]?(?:\s+(?:#|//).*)?$"
)
_METHOD = regex(r"(?:GET|POST|PUT|PATCH|DELETE) ")
_PARAMETER = regex(r"\{\w*\}|<\w+>|(?<=/):\w+")
_SHORTEST_FRAME = 5  # words
_MAX_NAME = 80


class Naming(Mention):
    kinds: Words  # what kind of thing it is said to be
    shape: str
    frame: tuple[str, ...]  # its sentence without it
    is_the_one: bool  # `the default branch is …`

    @property
    def has_one_value(self) -> bool:
        return super().has_one_value and self.is_the_one and not self.subject.is_label

    def keys(self) -> Iterable[Hashable]:
        things = self.subject.things - _KINDS if self.kinds else ()
        return [self.frame, self.subject.name or self.kinds, *things]

    def differs_from(self, other: Self) -> bool:
        short, long = sorted((_plain(self.value), _plain(other.value)), key=len)
        is_short_for = long == short or long.endswith((f"/{short}", f".{short}"))
        pairs = permutations((self, other))
        is_beside = any(a.value in b.statement.text.split("`") for a, b in pairs)
        return self.shape == other.shape and not is_short_for and not is_beside

    def is_proved(self, other: Self, likeness: Likeness) -> bool:
        one, two = self.subject, other.subject
        if self.frame and self.frame == other.frame and self.path != other.path:
            return True
        if not self.kinds & other.kinds or contrasted(one.known, two.known):
            return False
        described = (one.name & two.name) - _KINDS - STRUCTURE
        are_the_one = self.is_the_one + other.is_the_one
        if one.name == two.name and are_the_one == 2:
            return bool(one.things) or one.owner == two.owner
        if likeness is Likeness.OVERLAPS:
            return are_the_one == 2 and bool(described and self.kinds & other.kinds - _NAME)
        is_a_setting = self.value.isupper() or self.shape == "/"
        is_said_twice = is_a_setting and one.name == two.name and self.path != other.path
        return bool(described and are_the_one) or (is_said_twice and len(described) > 1)


def _plain(name: str) -> str:
    return _PARAMETER.sub("{}", name).removesuffix("()").strip("./")


def _shape(name: str) -> str:
    """A route is no rival to a variable, nor a test's file to its module's."""
    if method := _METHOD.match(name):
        return method[0]
    if name.startswith(("/", "--")):
        return "path" if _FILE_NAME.search(name) else name[0]
    return "path" if "/" in name or _FILE_NAME.search(name) else "word"


def namings_in(statement: Statement) -> Iterator[Naming]:
    if not is_binding_text(statement) or not _MAY_NAME.search(statement.text):
        return
    called = _CALLED.search(statement.text, statement.body) if "ed " in statement.text else None
    if (not called and _TWO_NAMES.search(statement.text, statement.body)) or is_trial(statement):
        return
    said = [token for token in tokens(statement.text) if token.start >= statement.body]
    names = [(token.start, token.end) for token in said if token.sort is Sort.NAME]
    if called:
        names = [called.span(called.lastgroup or 0)]
    if len(names) != 1:
        yield from () if names else _in_first_cell(statement)
    elif called or _is_a_name(statement.text[slice(*names[0])]):
        for span, clause in stated(statement, names):
            yield from _naming(clause, span, is_called=bool(called))


def _naming(clause: Clause, span: Offsets, *, is_called: bool) -> Iterator[Naming]:
    statement = clause.statement
    name = statement.text[slice(*span)]
    before = [t for t in clause.tokens if t.end <= span[0] and t.sort is not Sort.MARK]
    opening = next((t.lower for t in reversed(before[-4:]) if t.lower in _DETERMINERS), "")
    if opening not in ("", "the", "our", "one") and not is_called:
        return  # one of many
    subject = subject_at(clause, span, [span], _UNSAID, borrows=False)
    if subject.is_label:
        label = word_list(statement.label)
        is_described = set(label[:-1]) - _DETERMINERS or _FILE.isdisjoint(label)
        is_the_one = bool(label and is_described) and label[-1] in _KINDS | _NAME
        is_the_one = is_the_one or (len(label) > 1 and _shape(name) == "/")
        if len(statement.cells) > 2 or _KINDS & words(clause.column):
            is_the_one = bool(label and _KINDS & words(clause.column))
        kinds = _kinds(subject, name) if is_the_one else Words()
    else:
        is_defined = bool(before) and before[0].lower in ("the", "our") and before[-1].lower == "is"
        follows_its_kind = bool(opening) and not _KINDS.isdisjoint(before[-1].stems[-1:])
        after = [stem for t in clause.tokens if t.start >= span[1] for stem in t.stems[-1:]]
        is_kept_in = [t.lower for t in before[-2:]] in _KEPT_IN
        ends_in_its_kind = is_kept_in and len(after) == 1 and after[0] in _KINDS
        is_the_one = is_called or is_defined or follows_its_kind or ends_in_its_kind
        kinds = _kinds(subject, name) | (_NAME if is_called or is_defined else Words())
    rest = [t for t in tokens(statement.text) if t.start != span[0] and t.sort is not Sort.MARK]
    is_a_sentence = len(rest) >= _SHORTEST_FRAME and subject.things and not subject.is_label
    frame = tuple(t.lower for t in rest) if is_a_sentence and not is_a_step(statement) else ()
    if kinds or frame:
        subject = subject.implying(kinds)
        yield Naming(statement, *span, subject, kinds, _shape(name), frame, is_the_one)


def _in_first_cell(row: Statement) -> Iterator[Naming]:
    """A table of variables or routes says in its second column what each is."""
    if len(row.cells) != 2 or not (kinds := _KINDS & words(row.cells[0].column)):
        return
    if len(said := tokens(row.text)) < 2:
        return
    name, *described = said
    if name.sort is Sort.NAME and described[0].start >= row.body:
        subject = subject_of(row, phrases_in(described, _UNSAID), borrows=False)
        kinds |= _kinds(subject, name.text)
        subject = subject.implying(kinds)
        yield Naming(row, name.start, name.end, subject, kinds, _shape(name.text), (), False)


def _kinds(subject: Subject, name: str) -> Words:
    """What its sentence says that it is, and what its own form does."""
    is_route = name.startswith("/") or _METHOD.match(name)
    by_form = _ROUTE if is_route else _VARIABLE if name.isupper() else Words()
    by_form |= _FILE if _FILE_NAME.search(name) else Words()
    return (subject.name & _KINDS) | by_form


def _is_a_name(text: str) -> bool:
    return len(text) <= _MAX_NAME and " " not in _METHOD.sub("", text) and "=" not in text


def _is_a_setting(key: str) -> bool:
    """`AUDIT_TABLE` or `audit_table`. A lone `path` or `name` is a field of something."""
    said = word_list(key)
    return key.isupper() or (len(said) > 1 and said[-1] in _KINDS - _SECRETS)


def _of_constant(line: Statement, keys: Sequence[str]) -> Iterator[Naming]:
    if (found := _TEXT_VALUE.search(line.text)) and _is_a_setting(found["name"]):
        name = " ".join((*keys, found["name"]))
        subject = subject_of(line, [label_phrase(name, _UNSAID)], label=name, borrows=False)
        if kinds := subject.name & _KINDS:
            shape = _shape(found["value"])
            yield Naming(line, *found.span("value"), subject, kinds, shape, (), is_the_one=True)


_stated_namings = per_statement(lambda each: () if each.is_data else namings_in(each))


@derived
def namings(section: Section) -> list[Naming]:
    in_code = (each for line, keys in settings_in(section) for each in _of_constant(line, keys))
    return [*_stated_namings(section), *in_code]
