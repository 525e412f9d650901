"""A dossier's mentions against those of its standing documents. The subject must be the same."""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier, Standing
from tiebreak.documents.replacements import modifies, still_binding
from tiebreak.documents.section import Section, Statement, statements_where
from tiebreak.documents.shelves import series_of
from tiebreak.language.claim import Claim
from tiebreak.language.index import Ambience, ambience_of, mentions_in
from tiebreak.language.mentions import Mention
from tiebreak.language.owners import CASES, owner_words
from tiebreak.language.setting import only_surveys
from tiebreak.language.subjects import Likeness
from tiebreak.language.vocabulary import Vocabulary, vocabulary_with
from tiebreak.language.words import Words
from tiebreak.text.patterns import regex

_CHANGES = regex(
    r"(?i)\b(?:instead|rather than|replac|supersed|overrid|deviat|exception|migrat|no longer"
    r"|previous|currently|was\b|from\b)|→|->"
)
_with_a_change = statements_where(lambda each: _CHANGES.search(each.text))


_ByName = dict[Hashable, list[Mention]]


class _Pair(NamedTuple):
    statement: Statement
    own: Mention
    bound: list[Mention]  # all that the standing documents say of that subject


def breaches(dossier: Dossier) -> Iterator[tuple[Mention, Mention]]:
    """Where all that binds a subject gives it one value, and the dossier another, unawares."""
    if not dossier.standing.parts:
        return
    reader = dossier.memo(
        _Reader, dossier.standing, vocabulary_with(dossier.vocabulary), ambience_of(dossier)
    )
    pairs = [pair for group in dossier.index(reader.keyed).groups.values() for pair in group]
    binding = (
        still_binding(dossier, {x.path for each in pairs for x in each.bound}) if pairs else {}
    )
    for _, own, bound in pairs:
        is_kept = all(each.statement.section in binding.get(each.path, ()) for each in bound)
        if is_kept and not is_excused(own, bound[0].path, bound[0].value, dossier):
            yield from ((own, each) for each in bound)


def is_excused(own: Claim, path: str, old: str, dossier: Dossier) -> bool:
    """It is shared text, or changes `old` on purpose, as `MongoDB instead of PostgreSQL` does."""
    if own.path in dossier.parts or modifies(own.statement.section, path):
        return True
    value = old.casefold().split()[0]
    said = (each.text.casefold() for each in dossier.collect(_with_a_change))
    return any(re.search(rf"(?<![\w.]){re.escape(value)}(?!\d)", text) for text in said)


def matter_of(document: Document) -> Words:
    """A record or a base spec speaks only of what its title names."""
    path, title = document.path, document.title
    named = owner_words(title.text if title else "") or owner_words(" ".join(path.split("/")[-2:]))
    return named if series_of(path) or "openspec/specs/" in path else Words()


class _Reader:
    def __init__(self, standing: Standing, vocabulary: Vocabulary, ambience: Ambience) -> None:
        self._standing, self._vocabulary, self._ambience = standing, vocabulary, ambience

    @cached_property
    def _indexes(self) -> list[_ByName]:
        return [*map(_named_in(self._vocabulary), self._standing.documents.values())]

    @cached_property
    def _names(self) -> set[Hashable]:
        return set().union(*self._indexes)

    def _named(self, name: Hashable) -> list[Mention]:
        found = (
            (x for each in self._indexes for x in each.get(name, ())) if name in self._names else ()
        )
        return [each for each in found if each.statement.section in self._standing.parts[each.path]]

    def keyed(self, section: Section) -> Iterator[tuple[Section, _Pair]]:
        for own in filter(_names_its_subject, mentions_in(section, self._vocabulary)):
            named = self._named(_name(own))
            is_breach = all(own.differs_from(x) and not x.differs_from(named[0]) for x in named)
            if is_breach and (bound := [x for x in named if self._is_same(own, x)]):
                yield section, _Pair(own.statement, own, bound)

    def _is_same(self, own: Mention, other: Mention) -> bool:
        """A name of one word, such as `Database`, must be said of the whole project."""
        one, two = own.subject, other.subject
        if not (one.things and own.likeness_to(other, Words()) is Likeness.SAME):
            return False
        mine, theirs = (
            one.owner - two.known,
            two.owner - one.known - self._ambience.around(own, own),
        )
        if one.is_constant and two.is_constant:
            return own.is_proved(other, Likeness.SAME)
        if len(one.name) < 2:
            matter = matter_of(self._standing.documents[other.path]) - one.known
            is_general = not (mine or theirs or matter - self._ambience.around(own, own))
            return (
                is_general and one.is_label and two.is_label and own.is_proved(other, Likeness.SAME)
            )
        if (mine and theirs) or not CASES.isdisjoint(mine | theirs):
            return False
        return own.is_proved(other, Likeness.SAME)


@cache
def _named_in(vocabulary: Vocabulary) -> Callable[[Document], _ByName]:
    @derived
    def named(document: Document) -> _ByName:
        found: _ByName = {}
        for section in document.sections:
            for each in filter(_names_its_subject, mentions_in(section, vocabulary)):
                found.setdefault(_name(each), []).append(each)
        return found

    return named


def _name(mention: Mention) -> Hashable:
    return type(mention), mention.subject.name


def _names_its_subject(mention: Mention) -> bool:
    return not only_surveys(mention.statement)
