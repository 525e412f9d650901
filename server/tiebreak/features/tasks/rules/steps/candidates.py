"""Sets aside the statements of order that nothing could contradict, as most are."""

from collections.abc import Iterable, Sequence
from itertools import chain

from tiebreak.documents.section import Section
from tiebreak.features.tasks.rules.steps.identities import words_of_titles
from tiebreak.features.tasks.rules.steps.titles import Turn
from tiebreak.features.tasks.rules.steps.wording import ORDERS, Said


def may_be_contested(
    said: Sequence[Said], schedules: Iterable[Sequence[Turn]], sections: Iterable[Section]
) -> tuple[Said, ...]:
    """An order can be turned round only if its later step is also named in another part."""
    if not said or any(each.tie not in ORDERS for each in said):
        return tuple(said)
    named = {each.first.words for each in said}
    named.update(turn.name.words for turn in chain.from_iterable(schedules))
    named.update(*map(words_of_titles, sections))
    later = {(each.second.nouns, each.second.words) for each in said}
    again = {
        (nouns, words)
        for nouns, words in later
        if any(map(nouns.issubset, named)) or any(map(words.issuperset, named))
    }
    return tuple(s for s in said if s.second.id or (s.second.nouns, s.second.words) in again)
