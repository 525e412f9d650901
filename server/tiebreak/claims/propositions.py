"""Clauses as something that is required, optional or forbidden."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from tiebreak.formats.section import Form, Section, Statement, per_section, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import clauses, is_binding, is_hedged
from tiebreak.language.words import STRUCTURE, Words, word_list, words
from tiebreak.text.patterns import regex

MIN_WORDS = 2
MAX_WORDS = 12


class Force(Enum):
    """Each refusal is opposed by the forces that `OPPOSITES` lists for it."""

    PLAIN = auto()
    REQUIRED = auto()
    ALLOWED = auto()
    NEGATED = auto()
    PREVENTED = auto()
    LACKING = auto()
    OPTIONAL = auto()


OPPOSITES = {
    Force.NEGATED: (Force.PLAIN, Force.REQUIRED, Force.ALLOWED),
    Force.PREVENTED: (Force.ALLOWED,),
    Force.LACKING: (Force.PLAIN, Force.REQUIRED, Force.ALLOWED),
    Force.OPTIONAL: (Force.REQUIRED,),
}

_CUE = regex(
    r"(?P<OPTIONAL>\b(?:optional(?:ly(?! (?:one|an?|the)\b))?"
    r"|(?:not|n't) (?:be )?(?:need|require|mandatory)\w*|need not)\b"
    r"|(?<=\w)n't (?:need|require)\w*)"
    r"|(?P<NEGATED>(?:\b(?:do|does|must|shall|should|will|is|are|can) ?(?:not|n't)|\bwon't"
    r"|\bnever)\b)"
    r"|(?P<PREVENTED>\b(?:prevents?|forbids?|forbidden|disallows?|prohibit\w*|refuses?|rejects?"
    r"|rejected|denies|deny|throws? on)\b)"
    r"|(?P<LACKING>\b(?:without|with no|omits?|excludes?)\b)"
    r"|(?P<REQUIRED>\b(?:required|requires?|mandatory|must(?! ?not|n't| never))\b)"
    r"|(?P<ALLOWED>\b(?:allows?|allowed|permits?|permitted|accepts?|accepted|enabled)\b)"
    r"|(?P<unclear>\b(?:not?|none|instead of|rather than|disabled?|skips?|remov\w+|avoid\w*)\b)",
    re.IGNORECASE,
)
_CONDITIONAL = regex(
    r"\b(?:if|when|unless|until|while|once|otherwise|except|only|given|else|where|after|before"
    r"|in case|by default)\b",
    re.IGNORECASE,
)
_ABOUT_TESTS = regex(r"\b(?:tests?|verify|assert\w*|expect\w*|fails?|confirm|check)\b", re.I)
_STEP = regex(r"\s*(?:and|then|but)\b", re.IGNORECASE)
_REASON = regex(r",? (?:since|because|so that|so|to (?:avoid|prevent|keep|ensure))\b", re.I)
_ASIDE = regex(r"\((?!if|when|unless|except)[^()]*\)")
_WITH = regex(r"\b(?:with|includes?|including|requires?|has|have)\b", re.IGNORECASE)


class Proposition(Claim):
    words: Words
    force: Force
    governed: tuple[str, ...]  # the words after the cue, which are what it refuses

    def is_opposed_by(self, other: "Proposition") -> bool:
        if other.force not in OPPOSITES[self.force] or not other.words.issuperset(
            self.governed[:2]
        ):
            return False
        if self.force is not Force.LACKING:
            return True
        # "Without X" is opposed by "with X", and not by a clause that is merely about X.
        having = _WITH.search(other.written)
        return having is not None and words(other.written[having.end() :]) >= {*self.governed[:1]}


@per_statement
def propositions(statement: Statement) -> Iterable[Proposition]:
    is_prose = statement.form not in (Form.CODE, Form.HEADING, Form.ROW)
    holds = is_prose and is_binding(statement) and not _is_conditional(statement)
    return _read(statement) if holds else ()


@per_section
def refusals(section: Section) -> tuple[Proposition, ...]:
    return tuple(each for each in propositions(section) if each.force in OPPOSITES)


def _is_conditional(statement: Statement) -> bool:
    text, parent = _ASIDE.sub("", statement.text), statement.parent
    if _CONDITIONAL.search(text) or _STEP.match(text) or _ABOUT_TESTS.search(text):
        return True
    return parent is not None and bool(_CONDITIONAL.search(parent.text))


def _read(statement: Statement) -> Iterator[Proposition]:
    text, spans = statement.text, clauses(statement)
    for index, (start, end) in enumerate(spans):
        if text[start - 1 : start] == "(":
            continue  # an aside borrows its subject
        if statement.body < end and not _CUE.search(statement.label):
            start = max(start, statement.body)
        if reason := _REASON.search(text, start, end):
            end = reason.start()
        elif index + 1 < len(spans) and _CUE.fullmatch(text, *spans[index + 1]):
            end = min(spans[index + 1][1] + 1, len(text))  # "Key name (optional)" is one clause
        if proposition := _proposition(statement, start, end):
            yield proposition


def _proposition(statement: Statement, start: int, end: int) -> Proposition | None:
    clause = statement.text[start:end]
    cues = list(_CUE.finditer(clause))
    if any(cue.lastgroup == "unclear" for cue in cues):
        return None
    forces = {Force[cue.lastgroup or ""]: cue for cue in cues}
    refusing = [force for force in forces if force in OPPOSITES]
    force = next(iter(refusing or [*forces][::-1]), Force.PLAIN)
    content = words(_CUE.sub(" ", clause)) - STRUCTURE
    if len(refusing) > 1 or not MIN_WORDS <= len(content) <= MAX_WORDS:
        return None
    if force is not Force.OPTIONAL and is_hedged(clause):
        return None
    after_cue = _CUE.sub(" ", clause[forces[force].end() :]) if refusing else ""
    governed = tuple(word for word in word_list(after_cue) if word in content)
    first = start + len(clause) - len(clause.lstrip())
    return Proposition(statement, first, start + len(clause.rstrip()), content, force, governed)
