"""A version, a switch or another literal gave way, and lines on the same subject keep it."""

import re
from collections.abc import Iterator

from tiebreak.documents.section import Statement
from tiebreak.features.stale.leftover import Evidence, Leftover
from tiebreak.features.stale.revision import Revision, occurrences, overlap
from tiebreak.features.stale.subject import RELATED, Subject
from tiebreak.features.stale.values import MAX_COMPARED, holders_among, leftover_of
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.text.patterns import regex

_LITERAL = regex(
    r"(?<![\w.-])(?:[A-Za-z_]\w*=(?:[\w.-]*\w|\"[^\"]{1,40}\")"  # a setting
    r"|--[a-z][\w-]* \d+"  # an option with its number
    r"|v?\d+(?:\.\d+){2}|v\d+(?:\.\d+)?"  # a version
    r"|(?!(?:phase|task|step|plan|story|wave)-)[a-z]{3,}-?\d+"  # utf-8, sha256
    r"|[1-9]\d{2,4}(?! ?[a-z%])"  # a status or port
    r"|[a-z]+ -[A-Za-z]"  # a command's switch
    r")(?![\w-]|\.\w)"
)
_ONE_WORD = regex(r"[\w.-]*\w")
_RELEASE = regex(r"\b(?:milestone|release[sd]?|ship\w*|defer\w*)\b", re.IGNORECASE)


def stale_literals(revision: Revision, corpus: Corpus, origin: Corpus) -> Iterator[Leftover]:
    if _RELEASE.search(revision.old.text):
        return  # its versions say when, not what
    exchanged = list(_exchanged(revision))
    if len(exchanged) < len(revision.hunks):
        return  # with other words changed too, it may be another thing's
    for was, now in exchanged:
        subject = Subject(revision, was, corpus)
        olds, news = (_uses(each.written, corpus) for each in (was, now))
        # A setting names its own subject.
        at_least = 0 if "=" in was.written else RELATED
        if holders := holders_among(subject, olds, news, origin, at_least):
            yield leftover_of(Evidence.LITERAL, subject, now, holders, is_sure=False)


def _uses(literal: str, corpus: Corpus) -> list[Claim]:
    statements = corpus.containing(literal, 5 * MAX_COMPARED)
    return [use for statement in statements for use in occurrences(literal, statement)]


def _exchanged(revision: Revision) -> Iterator[tuple[Claim, Claim]]:
    gone, come = _only_in(revision.old, revision.new), _only_in(revision.new, revision.old)
    for old, new in revision.hunks:
        was = next((each for each in gone if overlap(each, old)), None)
        now = next((each for each in come if overlap(each, new)), None)
        if was and not now and was.written == old.written and _ONE_WORD.fullmatch(new.written):
            now = new
        if was and now and _can_replace(was.written, now.written):
            yield was, now


def _can_replace(old: str, new: str) -> bool:
    """Not a literal that is being deleted, nor a setting with another name."""
    return not old.startswith(new) and old.rpartition("=")[0] == new.rpartition("=")[0]


def _only_in(statement: Statement, other: Statement) -> list[Claim]:
    found = (Claim(statement, *each.span()) for each in _LITERAL.finditer(statement.text))
    return [each for each in found if not occurrences(each.written, other)]
