"""The statements that hold a value on a subject, whether or not another disagrees."""

import re
from collections.abc import Iterator

from tiebreak.claims.choices import Mention, mentions_by
from tiebreak.claims.measured import measured
from tiebreak.claims.stances import IN_FAVOUR, Stance
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Section
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import UNITS
from tiebreak.language.quantities import Quantity
from tiebreak.language.setting import (
    all_words,
    heading_topic,
    is_binding,
    is_test_data,
    phrases,
    span_around,
)
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.language.words import MEASURES, Words, contrasted, stems, topic, words
from tiebreak.states.wording import Extra, affirmed, amounts, same_quantity, same_value
from tiebreak.text.patterns import regex

_A_PHRASE = 4  # words, at which a value names its own subject
_UNIT_WORDS = stems(" ".join(UNITS))
_CONDITION = regex(r"[\s`,(]*(?:for|when|if|unless|during|on|in|under)\s", re.IGNORECASE)


def holders_of(subject: str, value: str, dossier: Dossier) -> list[Claim]:
    found = [
        claim
        for section in dossier.sections
        for claim in dossier.memo(_holders, subject, value, dossier.vocabulary, section)
    ]
    if not (found and amounts(value)):
        return found
    wanted = words(subject)
    statements = (each.quantity.statement for each in dossier.collect(measured))
    labelled = [each for each in statements if wanted <= words(each.label)]
    if wanted <= MEASURES and len({heading_topic(each.section) for each in labelled}) > 1:
        return []  # a bare `Timeout` means something else under each heading
    longer = {words(each.label) for each in labelled} - {wanted}
    return [c for c in found if not any(label <= all_words(c.statement) for label in longer)]


def _holders(subject: str, value: str, extra: Extra, section: Section) -> list[Claim]:
    wanted = words(subject)
    if len(value.split()) >= _A_PHRASE:
        return list(_spelled_out(value, None, section))
    if len(amount := amounts(value)) == 1:
        same = (each for each in measured(section) if same_quantity(amount[0], each.quantity))
        return [each.quantity for each in same if _measures(each.quantity, wanted)]
    name = affirmed(value)
    stances = IN_FAVOUR if name == value else (Stance.REJECTED,)
    mentioned = mentions_by(vocabulary_with(extra))(section)
    named = [each for each in mentioned if same_value(each.written, name, extra)]
    if named or name != value:
        return [m for m in named if m.stance in stances and _is_for(m, wanted - words(name))]
    return list(_spelled_out(value, wanted, section))


def _measures(quantity: Quantity, subject: Words) -> bool:
    statement = quantity.statement
    if not subject or is_test_data(statement) or _is_a_case(quantity):
        return False
    name = words(quantity.name or statement.label) - _UNIT_WORDS
    if name >= subject:
        return name == subject
    start, end = span_around(phrases(statement), quantity.start)
    said = words(statement.text[start:end]) | topic(statement.label)
    return len(subject) > 1 and subject <= said and not contrasted(subject, said)


def _is_a_case(quantity: Quantity) -> bool:
    """`5 seconds for thumbnails` is about something narrower."""
    return bool(_CONDITION.match(quantity.statement.text, quantity.end))


def _is_for(mention: Mention, job: Words) -> bool:
    """`job` is empty where the decision is on the option itself."""
    is_firm = mention.stance is not Stance.USED
    if not job:
        return is_firm
    if mention.is_value and job < mention.purpose:
        return False
    if job <= all_words(mention.statement) or (mention.purpose and mention.purpose <= job):
        return True
    jobs = mention.option.jobs if mention.option else []
    about = next((each.about for each in jobs if words(each.name) <= job), None)
    return is_firm and about is not None and not mention.purpose - about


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
