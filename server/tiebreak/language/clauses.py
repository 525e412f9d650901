"""A statement as clauses, each of which says one thing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tiebreak.documents.section import Statement
from tiebreak.language.tokens import Sort, Token, tokens
from tiebreak.language.words import plain_words
from tiebreak.text.patterns import regex

_SHORT_ASIDE = 5  # tokens: `(on staging)` is part of its clause, and a longer remark is not

_DIVIDERS = plain_words(
    "; — – - -- | → -> => : but while whereas because since so which although though then"
)
_REMARKS = plain_words("e.g i.e see was were from not instead previously")
_SOURCE = regex(r"@|(?:19|20)\d\d")
_UNSURE = plain_words(
    "could might maybe perhaps would consider considering potential potentially possibly future"
    " later eventually whether either evaluate compare optionally e.g example like similar unlike"
    " vs versus such try suppose tbd ?"
)
_PAST = plain_words(
    "was were had took ran showed measured observed tested previously formerly originally today"
    " currently now already"
)


class Clause(NamedTuple):
    statement: Statement
    tokens: Sequence[Token]
    column: str = ""  # of the cell that it is in
    is_first: bool = False  # of its cell, or after its label
    is_aside: bool = False

    @property
    def lowers(self) -> list[str]:
        return [token.lower if token.sort is not Sort.NAME else "" for token in self.tokens]

    @property
    def is_unsure(self) -> bool:
        return not _UNSURE.isdisjoint(self.lowers)

    @property
    def is_past(self) -> bool:
        return not _PAST.isdisjoint(self.lowers)

    def holds(self, offset: int) -> bool:
        return any(token.start <= offset < token.end for token in self.tokens)


def clauses_of(statement: Statement) -> list[Clause]:
    """Without its label. A row's first cell is a clause too."""
    every = tokens(statement.text)
    parts = statement.cells or [("", statement.body, len(statement.text))]
    return [
        Clause(statement, run, column, not index, is_aside)
        for column, start, end in parts
        for index, (run, is_aside) in enumerate(_runs([t for t in every if start <= t.start < end]))
    ]


def _runs(said: Sequence[Token]) -> Iterator[tuple[list[Token], bool]]:
    run: list[Token] = []
    asides: list[list[Token]] = []
    opened = None  # where in `run` the bracket stands
    for index, token in enumerate(said):
        word = "" if token.sort is Sort.NAME else token.lower
        if opened is None and _divides(word, said, index):
            yield from [(run, False)] if run else []
            run = []
            continue
        run.append(token)
        if word == "(" and opened is None:
            opened = len(run) - 1
        elif word == ")" and opened is not None:
            inside = run[opened + 1 : -1]
            if len(inside) > _SHORT_ASIDE or any(map(_marks_a_remark, inside)):
                asides.append(inside)
                del run[opened:]
            opened = None
    yield from [(run, False)] if run else []
    yield from ((aside, True) for aside in asides if aside)


def _marks_a_remark(token: Token) -> bool:
    """A date or a person says where a value is from, and not which case it is for."""
    return token.lower in _REMARKS or bool(_SOURCE.fullmatch(token.text))


def _divides(word: str, said: Sequence[Token], index: int) -> bool:
    if word == ":" and index + 1 < len(said) and said[index + 1].start == said[index].end:
        return False
    if word in ("-", "–") and 0 < index < len(said) - 1:
        return not (said[index - 1].text[0].isdigit() and said[index + 1].text[0].isdigit())
    return word in _DIVIDERS


def is_in_brackets(text: str, offset: int) -> bool:
    return text.count("(", 0, offset) > text.count(")", 0, offset)


def coordinated(clause: Clause) -> list[Clause]:
    """Its parts between commas and `and`."""
    parts: list[list[Token]] = [[]]
    for token, word in zip(clause.tokens, clause.lowers, strict=True):
        is_range = word == "and" and any(each.lower == "between" for each in parts[-1])
        if word in (",", "and") and not is_range:
            parts.append([])
        else:
            parts[-1].append(token)
    return [
        clause._replace(tokens=part, is_first=clause.is_first and not index)
        for index, part in enumerate(filter(None, parts))
    ]
