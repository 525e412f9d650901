"""The name or value at a place, and what the index of subjects knows of it."""

from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Statement
from tiebreak.language.claim import Claim
from tiebreak.language.index import mentions_in
from tiebreak.language.mentions import Mention
from tiebreak.language.spellings import Name, is_outside, occurrences, respellings, words_of
from tiebreak.language.values import Chain, values_in
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.language.words import words

_LONGEST_SUBJECT = 4  # words: a longer run is a clause, and no name


def named_at(statement: Statement, offset: int, dossier: Dossier) -> Claim | None:
    values = values_in(statement, vocabulary_with(dossier.vocabulary))
    every = (
        *(each for each in values if not isinstance(each, Chain)),
        *_subjects(statement, dossier),
    )
    here = (each for each in every if each.start <= offset <= each.end and not is_outside(each))
    return next(here, None)


def _subjects(statement: Statement, dossier: Dossier) -> Iterator[Name]:
    """Words that name something which is given a value, here or elsewhere. The longest first."""
    said = words(statement.text)
    names = {each.subject.text for each in _mentions(dossier) if each.subject.name <= said}
    for name in sorted(names, key=lambda each: (-len(each), each)):
        if 1 < len(words_of(name)) <= _LONGEST_SUBJECT:
            yield from (*occurrences(name, statement), *respellings(name, statement))


def _mentions(dossier: Dossier) -> Iterator[Mention]:
    vocabulary = vocabulary_with(dossier.vocabulary)
    return (each for section in dossier.sections for each in mentions_in(section, vocabulary))


def values_of(name: Claim, dossier: Dossier) -> list[Mention]:
    """In any spelling of the name."""
    wanted = words(name.written)
    found = (each for each in _mentions(dossier) if wanted and words(each.subject.text) == wanted)
    return [each for each in found if each.value != name.written]


def entries_for(name: Claim, dossier: Dossier) -> list[Claim]:
    """The items and rows that open with the name, and go on to say what it is."""
    return [
        each
        for section in dossier.sections
        for statement in section.statements
        if statement.label.strip("`()") == name.written and statement.body < len(statement.text)
        for each in occurrences(name.written, statement)[:1]
    ]
