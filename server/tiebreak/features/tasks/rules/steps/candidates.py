"""Sets aside the statements of order that nothing could contradict, as most are."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from operator import attrgetter

from tiebreak.documents.dossier import Dossier
from tiebreak.features.tasks.rules.steps.identities import words_of_titles
from tiebreak.features.tasks.rules.steps.titles import Turn
from tiebreak.features.tasks.rules.steps.wording import ORDERS, Said
from tiebreak.language.words import Words

_TIE, _EARLIER, _LISTED = attrgetter("tie"), attrgetter("first.words"), attrgetter("name.words")


def may_be_contested(
    said: Sequence[Said], schedules: Iterable[Sequence[Turn]], dossier: Dossier
) -> tuple[Said, ...]:
    """An order can be turned round only if its later step is also named in another part."""
    if not said or not set(map(_TIE, said)).issubset(ORDERS):
        return tuple(said)
    named = map(_EARLIER, said), map(_LISTED, chain(*schedules)), dossier.collect(words_of_titles)
    is_named = _finder(frozenset(chain(*named)))
    return tuple([s for s in said if s.second.id or is_named(s.second.nouns, s.second.words)])


@lru_cache(maxsize=2)
def _finder(named: frozenset[Words]) -> Callable[[Words, Words], bool]:
    """Few keystrokes change a name, so its answers last."""

    @lru_cache(maxsize=1024)
    def is_named(nouns: Words, words: Words) -> bool:
        return any(map(nouns.issubset, named)) or any(map(words.issuperset, named))

    return is_named
