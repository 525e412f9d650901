"""A statement as clauses, each of which says one thing."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from tiebreak.documents.section import Statement
from tiebreak.language.tokens import Token, tokens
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
_BREAKS = _DIVIDERS | {"("}
_WORD, _START = attrgetter("word"), attrgetter("start")


class Clause(Struct, frozen=True, eq=False):
    statement: Statement
    tokens: Sequence[Token]
    column: str = ""  # of the cell that it is in
    is_first: bool = False  # of its cell, or after its label
    is_aside: bool = False

    @property
    def lowers(self) -> list[str]:
        return list(map(_WORD, self.tokens))

    @property
    def is_unsure(self) -> bool:
        return not _UNSURE.isdisjoint(map(_WORD, self.tokens))

    @property
    def is_past(self) -> bool:
        return not _PAST.isdisjoint(map(_WORD, self.tokens))

    def holds(self, offset: int) -> bool:
        return self.touches(offset, offset + 1)

    def touches(self, start: int, end: int) -> bool:
        """Whether any of its tokens lies in this range, or partly so."""
        before = bisect_left(self.tokens, end, key=_START)
        return before > 0 and start < self.tokens[before - 1].end


def clauses_of(statement: Statement) -> list[Clause]:
    """Without its label. A row's first cell is a clause too."""
    every = tokens(statement.text)
    parts = statement.cells or [("", statement.body, len(statement.text))]
    return [
        Clause(statement, run, column, not index, is_aside)
        for column, start, end in parts
        for said in [
            every[bisect_left(every, start, key=_START) : bisect_left(every, end, key=_START)]
        ]
        for index, (run, is_aside) in enumerate(_runs(said))
    ]


def _runs(said: Sequence[Token]) -> list[tuple[Sequence[Token], bool]]:
    if _BREAKS.isdisjoint(map(_WORD, said)):
        return [(said, False)] if said else []
    run: list[Token] = []
    runs, asides = [run], []
    opened = None  # where in `run` the bracket stands
    for index, token in enumerate(said):
        word = token.word
        if word in _DIVIDERS and opened is None and _divides(word, said, index):
            runs.append(run := [])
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
    return [*((each, False) for each in runs if each), *((each, True) for each in asides)]


def _marks_a_remark(token: Token) -> bool:
    """A date or a person says where a value is from, and not which case it is for."""
    return token.lower in _REMARKS or bool(_SOURCE.fullmatch(token.text))


def _divides(word: str, said: Sequence[Token], index: int) -> bool:
    if word == ":" and index + 1 < len(said) and said[index + 1].start == said[index].end:
        return False
    if word in ("-", "–") and 0 < index < len(said) - 1:
        if word == "-" and said[index - 1].end + 1 == said[index + 1].start:
            return False  # it joins, as in `30-second`
        return not (said[index - 1].text[0].isdigit() and said[index + 1].text[0].isdigit())
    return True


def is_in_brackets(text: str, offset: int) -> bool:
    return text.count("(", 0, offset) > text.count(")", 0, offset)


@lru_cache(maxsize=4)  # it is asked for each of the clause's values
def coordinated(clause: Clause) -> list[Clause]:
    """Its parts between commas and `and`."""
    parts: list[list[Token]] = [[]]
    is_range = False
    for token in clause.tokens:
        if token.word == "," or (token.word == "and" and not is_range):
            parts.append([])
            is_range = False
        else:
            parts[-1].append(token)
            is_range = is_range or token.lower == "between"
    return [
        Clause(clause.statement, part, clause.column, clause.is_first and not i, clause.is_aside)
        for i, part in enumerate(filter(None, parts))
    ]
