"""The statements that hold a value on a subject, whether or not another disagrees."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from tiebreak.documents.dossier import Dossier, OwnRivals
from tiebreak.documents.section import Section
from tiebreak.language.choices import Choice, choices_by
from tiebreak.language.claim import Claim
from tiebreak.language.measures import measures
from tiebreak.language.rejections import rejections
from tiebreak.language.sameness import (
    affirmed,
    amounts,
    same_quantity,
    same_value,
)
from tiebreak.language.setting import all_words, heading_topic, is_binding
from tiebreak.language.subjects import LIGHT, Subject
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.language.words import MEASURES, Words, words
from tiebreak.text.patterns import regex

_A_PHRASE = 4  # words, at which a value names its own subject


def holders_of(subject: str, value: str, dossier: Dossier) -> list[Claim]:
    found = [*dossier.collect(_finder(subject, value, dossier.vocabulary))]
    wanted = words(subject)
    if found and amounts(value) and wanted <= MEASURES:
        statements = (each.statement for each in dossier.collect(measures))
        topics = {heading_topic(each.section) for each in statements if wanted <= words(each.label)}
        if len(topics) > 1:
            return []  # a bare `Timeout` means something else under each heading
    return found


@lru_cache(maxsize=1024)
def _finder(subject: str, value: str, extra: OwnRivals) -> Callable[[Section], list[Claim]]:
    """The same function each time, so that a keystroke searches only the section it changed."""
    return partial(_holders, subject, value, extra)


def _holders(subject: str, value: str, extra: OwnRivals, section: Section) -> list[Claim]:
    wanted = words(subject)
    if len(value.split()) >= _A_PHRASE:
        return list(_spelled_out(value, None, section))
    if len(amount := amounts(value)) == 1:
        same = (each for each in measures(section) if same_quantity(amount[0], each.amount))
        return [each.amount for each in same if _is_called(each.subject, wanted)]
    if (name := affirmed(value)) != value:
        return [each for each in rejections(section) if same_value(each.written, name, extra)]
    chosen = choices_by(vocabulary_with(extra))(section)
    if named := [each for each in chosen if same_value(each.written, name, extra)]:
        return [each for each in named if _is_for(each, wanted - words(name))]
    return list(_spelled_out(value, wanted, section))


def holders_under_any_name(value: str, section: Section) -> list[Claim]:
    if len(amount := amounts(value)) == 1:
        return [each.amount for each in measures(section) if same_quantity(amount[0], each.amount)]
    return list(_spelled_out(value, None, section))


def _is_called(subject: Subject, name: Words) -> bool:
    """`5 seconds for thumbnails` is about something narrower."""
    if not name or name - LIGHT - subject.known:
        return False
    spare = (each for each in subject.phrases if each.words - name)
    return words(subject.text) == name or not any(p.narrows or p.words & name for p in spare)


def _is_for(choice: Choice, job: Words) -> bool:
    """`job` is empty where the decision is on the option itself."""
    purpose = choice.subject.name
    if not job:
        return choice.is_firm
    if choice.subject.is_label and job < purpose:
        return False
    if job <= all_words(choice.statement) or (purpose and purpose <= job):
        return True
    about = next((each.about for each in choice.jobs if words(each.name) <= job), None)
    return choice.is_firm and about is not None and not purpose - about


def _spelled_out(value: str, label: Words | None, section: Section) -> Iterator[Claim]:
    if not value.strip():
        return
    pattern = r"\s+".join(map(re.escape, value.split()))
    opening = r"(?<![\w./-])(?<!not )(?<!no )(?<!never )"
    written = regex(rf"{opening}{pattern}(?![\w/-]|\.\w)", re.IGNORECASE)
    for statement in filter(is_binding, section.statements):
        is_about = label is None or (label and words(statement.label) == label)
        if is_about and (found := written.search(statement.text)):
            yield Claim(statement, *found.span())
