"""Options that the text picks, and what it picks them for."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Self

from tiebreak.documents.roles import BINDING, Role
from tiebreak.documents.section import Section, Statement, per_statement
from tiebreak.language.clauses import Clause
from tiebreak.language.data import table
from tiebreak.language.mentions import (
    NO_TEXT,
    Mention,
    Offsets,
    is_part_of_code,
    stated,
    subject_at,
)
from tiebreak.language.subjects import LIGHT, Likeness, Subject, likeness, without
from tiebreak.language.vocabulary import Job, Option, Vocabulary
from tiebreak.language.words import Words, plain_words, stems, word_list
from tiebreak.text.patterns import regex

_KINDS = stems(table("subjects")["kinds"]["chosen"])
_UNSAID = LIGHT | stems(
    "based powered backed manage provision setup deploy serve written built save keep kept"
)
_PROPER_NAME = regex(r"`?[A-Z][\w.+-]*(?: [A-Z][\w.+-]*){0,2}`?(?=\s*(?:$|[.(|,;—]))")
_NO_NAME = plain_words("none n/a tbd yes no same default existing custom any all standard")


class Choice(Mention):
    option: Option | None  # None for a name that the vocabulary lacks
    beside: tuple[Option, ...]  # all that its statement names
    is_firm: bool  # decided, recommended, or a label's value

    @property
    def jobs(self) -> list[Job]:
        return self.option.jobs if self.option else []

    @property
    def has_one_value(self) -> bool:
        if not any(each.text for each in self.subject.phrases):
            return False  # an entry that only names an option
        if self.subject.is_label or any(job.single for job in self.jobs):
            return len(self.statement.cells) <= 2
        is_a_sentence = self.statement.text.endswith(".") and super().has_one_value
        return is_a_sentence and not all(job.several for job in self.jobs)

    def keys(self) -> Iterable[Hashable]:
        return [*self.jobs, self.subject.name]

    def job_with(self, other: Self) -> Job | None:
        return next((job for job in self.jobs if job in other.jobs), None)

    def differs_from(self, other: Self) -> bool:
        if self.option and other.option:
            is_beside = self.option in other.beside or other.option in self.beside
            return not is_beside and self.job_with(other) is not None
        mine, theirs = (each.statement.text.lower() for each in (self, other))
        return self.value.lower() not in theirs and other.value.lower() not in mine

    def likeness_to(self, other: Self, ambient: Words) -> Likeness:
        """What is done with an option does not matter, but what it is for does."""
        job = self.job_with(other)
        about = job.about | _KINDS if job else Words()
        mine, theirs = self.subject.name, other.subject.name
        if job and job.several and mine and theirs and mine.isdisjoint(theirs):
            return Likeness.NONE  # one is the cache, and one the database
        return likeness(without(self.subject, about), without(other.subject, about), ambient)

    def is_proved(self, other: Self, likeness: Likeness) -> bool:
        one, two, job = self.subject, other.subject, self.job_with(other)
        shared, is_same = one.name & two.name, likeness is Likeness.SAME
        if one.is_label and two.is_label and one.name == two.name:
            return True
        if job is None:
            return False
        if likeness is Likeness.OVERLAPS:
            is_firm = (self.is_firm or other.is_firm) and not job.several
            return bool(shared) if job.single else is_firm and len(shared) > 1
        if shared and (is_same or not job.several or len(shared) > 1):
            return True
        if self.statement.section is other.statement.section and not is_same:
            return False  # one passage that names several is weighing them
        are_firm = self.is_firm and other.is_firm
        if job.single:
            return are_firm or is_same or len(one.name | two.name) <= 1
        name_the_job = job.about & one.known and job.about & two.known
        return is_same and bool(name_the_job if job.several else are_firm)


@lru_cache(maxsize=8)
def choices_by(vocabulary: Vocabulary) -> Callable[[Section], tuple[Choice, ...]]:
    return per_statement(partial(_read, vocabulary))


def _read(vocabulary: Vocabulary, statement: Statement) -> Iterator[Choice]:
    if statement.form in NO_TEXT or statement.role not in BINDING:
        return
    options: dict[Offsets, Option | None] = {
        (a, b): o for a, b, o in vocabulary.find(statement.text)
    }
    beside = tuple(filter(None, options.values()))
    if not options and (span := _unknown_name(statement)):
        options[span] = None
    if not options:
        return
    for span, clause in stated(statement, list(options)):
        if span[0] >= statement.body and not is_part_of_code(statement, span):
            subject = subject_at(clause, span, list(options), _UNSAID)
            is_firm = _is_firm(subject, clause)
            yield Choice(statement, *span, subject, options[span], beside, is_firm)


def _unknown_name(statement: Statement) -> Offsets | None:
    """`Mail provider: Postmark` picks something, whether or not the vocabulary has it."""
    column = statement.cells[1].column if len(statement.cells) > 1 else ""
    if not (_names_a_kind(statement.label) or _names_a_kind(column)):
        return None
    found = _PROPER_NAME.match(statement.text, statement.body)
    if not found or found[0].lower().split()[0].rstrip(".") in _NO_NAME:
        return None
    return found.start(), found.start() + len(found[0].rstrip("."))


@lru_cache(maxsize=1024)
def _names_a_kind(title: str) -> bool:
    return not _KINDS.isdisjoint(word_list(title)[-1:])


def _is_firm(subject: Subject, clause: Clause) -> bool:
    is_order = clause.lowers[0] in ("use", "adopt", "we") or clause.statement.checked is not None
    return subject.is_label or is_order or clause.statement.role is not Role.STATED
