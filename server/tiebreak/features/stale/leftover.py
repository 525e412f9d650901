"""What an edit left behind."""

from enum import Enum, auto

from msgspec import Struct

from tiebreak.documents.roles import BINDING, Role
from tiebreak.documents.section import Statement
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.setting import clauses
from tiebreak.language.words import STRUCTURE, Words, longest_run, spelled, topic, words

HOLDING_ROLES = BINDING | {Role.QUESTION, Role.PITFALL, Role.EXAMPLE}  # may keep an old value
SUBJECT_WORDS = 3
SHORT = 80  # characters: a statement that is quoted whole


class Evidence(Enum):
    """Strongest first."""

    AMOUNT = auto()
    NAME = auto()
    OPTION = auto()
    LITERAL = auto()  # a version or a setting
    REVERSAL = auto()  # the edit turned round what another statement also said
    WORDING = auto()  # it replaced the words that the two shared
    SCOPE = auto()  # it put in what another statement rules out, or the reverse


class Leftover(Struct, frozen=True, eq=False):
    evidence: Evidence
    subject: str
    edited: Claim  # the new words
    holders: tuple[Claim, ...]  # the old ones, in statements of the corpus
    is_sure: bool = False


def subject_of(edited: Claim, shared: Words, corpus: Corpus) -> str:
    """The edited statement's label, else its words that the other lines share, else its heading."""
    statement = edited.statement
    if topic(statement.label) and edited.start >= statement.body:
        return statement.label
    rarest = sorted(shared - STRUCTURE, key=lambda word: (-corpus.rarity(word), word))
    named = longest_run((statement.text,), Words(rarest))
    if not 1 < len(named.split()) <= SUBJECT_WORDS + 1:
        named = " ".join(spelled(statement.text, rarest[:SUBJECT_WORDS]))
    section = statement.section
    return named or statement.label or next(reversed(section.titles), section.path)


def clause_with(statement: Statement, wanted: Words, also: Words) -> Claim:
    """The clause with most of the wanted words, which count double, and of the others."""

    def merit(span: tuple[int, int]) -> int:
        found = words(statement.text[span[0] : span[1]])
        return 2 * len(found & wanted) + len(found & also)

    return Claim(statement, *max(clauses(statement), key=merit, default=(0, 0)))


def readable(claim: Claim) -> Claim:
    """Widened to words that can be quoted: a short statement, else whole clauses."""
    statement, text = claim.statement, claim.statement.text
    start, end = statement.body if claim.end > statement.body else 0, len(text)
    if end - start > SHORT:
        spans = [(a, b) for a, b in clauses(statement) if a < claim.end and claim.start < b]
        start, end = (max(start, spans[0][0]), spans[-1][1]) if spans else (start, end)
    rest = text[start:end]
    return Claim(statement, end - len(rest.lstrip(" ,:")), start + len(rest.rstrip(" .,:")))
