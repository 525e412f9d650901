"""One statement rejects what another adopts.

A rejection is an entry under "Alternatives considered" or "What not to use", or wording such as
"do not use X" and "X is not worth it". It is a warning when the other side adopts X in so many
words, for the same purpose. It is info when X is only used in passing, when one statement forbids
in nearly the same words what another requires, and when a field or flag is both optional and
required.

    Keep sessions in PostgreSQL; Redis is not worth a second service.
    **Session store**: Redis

Change the side that is out of date. If the rejection holds for one purpose only, name it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from tiebreak.claims.choices import Mention, Mentions, mentions_by
from tiebreak.claims.heads import is_passed_over
from tiebreak.claims.parallel import are_different_cases
from tiebreak.claims.stances import Stance
from tiebreak.features.conflicts.stance_needs import opposed_needs
from tiebreak.features.conflicts.stance_wording import opposed_clauses
from tiebreak.findings import Finding, Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Section
from tiebreak.language.setting import all_words, surroundings
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.language.words import Words, contrasted, topic, words
from tiebreak.rules.dispute import Dispute, Side, findings_from, shortened
from tiebreak.rules.rule import Rule
from tiebreak.text.patterns import regex

MAX_COMPARED = 50

_REJECTED_AS = regex(r"(?i)\brejected as (?:an?|the) ")


def check(dossier: Dossier) -> list[Finding]:
    by_option = _by_option(mentions_by(vocabulary_with(dossier.vocabulary)))
    disputes = dossier.index(by_option).judged(_one_option)
    return findings_from(
        RULE, dossier, [*disputes, *opposed_clauses(dossier), *opposed_needs(dossier)]
    )


@lru_cache(maxsize=8)
def _by_option(mentions: Mentions) -> Callable[[Section], list[tuple[object, Mention]]]:
    return lambda section: [(mention.key, mention) for mention in mentions(section)]


def _one_option(mentions: Sequence[Mention]) -> list[Dispute]:
    rejections = [m for m in mentions if m.stance is Stance.REJECTED][:MAX_COMPARED]
    adoptions = [m for m in mentions if m.stance in (Stance.CHOSEN, Stance.USED)][:MAX_COMPARED]
    pairs = [
        (rejection, adoption, severity)
        for rejection in rejections
        for adoption in adoptions
        if (severity := _severity(rejection, adoption, adoptions))
    ]
    if not pairs:
        return []
    is_firm = any(severity is Severity.WARNING for _, _, severity in pairs)
    against = tuple(dict.fromkeys(rejection for rejection, _, _ in pairs))
    adopting = tuple(dict.fromkeys(adoption for _, adoption, _ in pairs))
    name = shortened(adopting[0].written)
    subject = adopting[0].statement.label if adopting[0].is_value and adopting[0].purpose else name
    sides = Side(f"not {name}", against, "rejected"), Side(name, adopting, "adopted")
    return [Dispute(subject, sides, Severity.WARNING if is_firm else Severity.INFO, about=name)]


def _severity(rejection: Mention, adoption: Mention, adoptions: list[Mention]) -> Severity | None:
    against, adopting = rejection.statement, adoption.statement
    if against.block is adopting.block or are_different_cases(against, adopting):
        return None
    is_only_for_tests = adoption.is_for_tests and "test" not in all_words(against)
    if is_only_for_tests or contrasted(rejection.purpose, all_words(adopting)):
        return None
    name = words(rejection.written)
    # An author who also uses it must have rejected it for one purpose only.
    is_partial = any(each.path == rejection.path and each is not adoption for each in adoptions)
    if is_passed_over(against) and against.section.home == adopting.section.home:
        return None
    stated = rejection.purpose - name if not is_passed_over(against) else Words()
    implied = (_outer_topic(rejection) if not stated else Words()) - name
    about = all_words(adopting) | surroundings(adopting)
    if (
        stated
        and 2 * len(stated & about) < len(stated) + (len(stated) > 1)
        and (adoption.purpose or is_partial)
    ):
        return None
    is_same_job = bool((stated or implied) & about)
    is_for_one_job = adoption.purpose and _REJECTED_AS.search(against.text)
    if (is_partial or is_for_one_job) and not is_same_job:
        return None
    is_general = not (stated or implied) or not adoption.purpose
    is_known = rejection.option is not None
    if adoption.stance is Stance.CHOSEN and (is_same_job or is_general):
        return Severity.WARNING
    return Severity.INFO if is_known or is_same_job else None


def _outer_topic(mention: Mention) -> Words:
    statement = mention.statement
    titles = [t for t in statement.section.titles if t != statement.written]
    return next(
        (found for title in reversed(titles) if (found := topic(title) - words("avoid rejected"))),
        Words(),
    )


RULE = Rule("conflict/stance", Severity.WARNING, __doc__, check)
