"""A conflict's sides, each with the reasons that stand beside it."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.kinds import Kind, kind_by_name
from tiebreak.documents.roles import BINDING, Role, bare_title
from tiebreak.documents.section import Form, Statement
from tiebreak.engine.holders import statement_at
from tiebreak.engine.identity import letter_of
from tiebreak.features.decisions.states.nearness import Source
from tiebreak.findings import Conflict, Passage, Position
from tiebreak.language.setting import all_words
from tiebreak.text.patterns import regex

MAX_PASSAGES = 10
_REASON = regex(r"rationale|reason(?:s|ing)?|why|because|justification", re.IGNORECASE)
_GIVES_A_REASON = regex(r"^(?:it|they|this|that|these|otherwise)\b|\b(?:because|since|so)\b", re.I)
_DECISION = regex(
    r"^(?:\w+ ){0,2}decisions?\b(?! (?:drivers|matrix|criteria|tree|needed|required))"
    r"|^(?:chosen|selected|decided|locked)\b|^d-?\d+$|\((?:chosen|selected|locked)\)"
)
# From the one that binds most to the one that binds least.
_ROLES = ("locked decision", "requirement", "recommendation", "example")
_LOCKED, _REQUIREMENT, _RECOMMENDATION, _EXAMPLE = _ROLES


class Side(Struct, frozen=True):
    """In a new record, what is empty is left for the author to fill in."""

    value: str = ""
    passages: tuple[Passage, ...] = ()
    reasons: tuple[str, ...] = ()
    role: str = _REQUIREMENT  # as the judge is told it

    @property
    def passage(self) -> Passage:
        return self.passages[0]


def sides_of(conflict: Conflict, dossier: Dossier) -> tuple[Side, ...]:
    return tuple(_side(position, dossier) for position in conflict.positions)


def lettered_as(earlier: Source | None, sides: tuple[Side, ...]) -> tuple[Side, ...]:
    """Keeps the letters that were written down earlier, though the lines may have moved."""
    letters = {letter_of(earlier.key, side.value) if earlier else None: side for side in sides}
    known = sorted(letter for letter in letters if letter is not None)
    return tuple(letters[letter] for letter in known) if len(known) == len(sides) else sides


def _side(position: Position, dossier: Dossier) -> Side:
    passages = position.passages[:MAX_PASSAGES]
    statements = [s for passage in passages if (s := statement_at(passage.at, dossier))]
    reasons = (reason.written for each in statements for reason in _reasons(each))
    role = min(map(_role, statements), key=_ROLES.index, default=_REQUIREMENT)
    return Side(position.value, passages, tuple(dict.fromkeys(reasons)), role)


def _role(statement: Statement) -> str:
    """Only text that calls itself a decision is a locked one. A list of the stack is not."""
    if statement.role not in (*BINDING, Role.REJECTED, Role.OUT_OF_SCOPE, Role.PITFALL):
        return _EXAMPLE
    labels = (each.label for each in (statement, *statement.ancestors()))
    if any(_DECISION.search(bare_title(t)) for t in (*statement.section.titles, *labels)):
        return _LOCKED
    is_research = kind_by_name(statement.section.path) is Kind.RESEARCH
    if is_research and statement.form is Form.CODE:
        return _EXAMPLE
    is_advice = is_research or statement.role in (Role.RECOMMENDED, Role.PITFALL)
    return _RECOMMENDATION if is_advice else _REQUIREMENT


def _reasons(statement: Statement) -> Iterator[Statement]:
    """The sentences that explain it, what is listed under it, and a rationale that follows."""
    if statement.form in (Form.CODE, Form.ROW):
        return
    siblings = statement.section.statements
    in_reason = True
    for other in siblings[siblings.index(statement) + 1 :]:
        if other.opens_block and statement not in other.ancestors():
            in_reason = bool(_REASON.fullmatch(other.label)) or any(
                _REASON.fullmatch(above.label) for above in other.ancestors()
            )
        if not in_reason:
            return
        # A paragraph may simply go on to its next subject.
        is_sequel = other.block is statement.block and not other.opens_block
        is_related = _GIVES_A_REASON.search(other.text) or all_words(other) & all_words(statement)
        if is_sequel and not is_related:
            return
        yield other
