"""Whether two findings name one place, and one issue."""

from functools import lru_cache

from tiebreak.documents.quotes import essence
from tiebreak.features.synthesis.parser.grades import IMPROVEMENT
from tiebreak.features.synthesis.parser.report import Issue
from tiebreak.language.words import COMMON, Words, contrasted, stems, words
from tiebreak.text.patterns import regex

MIN_LIKENESS = 0.4
# Every reviewer says these of everything.
_VAGUE = COMMON | stems("missing lack issue problem risk plan fix md py ts js sh section step")
_PLACE_PART = regex(r"[^\W_]+")
_NUMBERED = regex(r"\b([a-z]+)[ -]?#?(\d+(?:\.\d+)*[a-z]?)\b")
_VERB = regex(r"[a-z]+[^su]s|is|are|can|cannot|may|might|will|never|do|have|lack")


@lru_cache(maxsize=8192)
def telling_words(text: str) -> Words:
    return words(text) - _VAGUE or words(text)


@lru_cache(maxsize=4096)
def place_key(place: str) -> tuple[str, ...]:
    return tuple(_PLACE_PART.findall(place.lower()))


def may_be_one_place(one: str, other: str) -> bool:
    """`Uploads` holds `Uploads: retries`, and `api.py` may be `src/api.py:40`. None is any."""
    shorter, longer = sorted((" ".join(place_key(one)), " ".join(place_key(other))), key=len)
    return not shorter or f" {shorter} " in f" {longer} "


def likeness(one: Issue, other: Issue) -> float:
    """From 0 to 1. From `MIN_LIKENESS` up, the titles are taken to name one issue."""
    if essence(one.title) == essence(other.title):
        return 1
    mine, theirs = telling_words(one.title), telling_words(other.title)
    shared = mine & theirs
    if len(shared) < 2 or contrasted(mine, theirs) or _number_apart(one.title, other.title):
        return 0
    score = 2 * len(shared) / (len(mine) + len(theirs))
    # Two problems with one thing are bound to share its name.
    names = telling_words(one.place) | telling_words(other.place) | _subject(one.title, other.title)
    is_advice_and_fault = (one.severity == IMPROVEMENT) != (other.severity == IMPROVEMENT)
    is_thin = len(shared) < 3 or is_advice_and_fault
    needed = 0.8 if len(shared - names) < 2 else 0.6 if is_thin else MIN_LIKENESS
    # Where each has a word of its own and no more, that word may be the whole point.
    is_a_variant = len(mine - theirs) == len(theirs - mine) == 1 and len(shared) < 3
    return score if score >= needed and not is_a_variant else 0


def _subject(one: str, other: str) -> Words:
    """The opening that two titles share, where each goes on with a verb of its own."""
    mine, theirs = one.lower().split(), other.lower().split()
    for index, pair in enumerate(zip(mine, theirs, strict=False)):
        if pair[0] != pair[1]:
            return words(" ".join(mine[:index])) if all(map(_VERB.fullmatch, pair)) else Words()
    return Words()


def _number_apart(one: str, other: str) -> bool:
    """`Task 3 has no test` and `Task 4 has no test`."""
    mine, theirs = dict(_NUMBERED.findall(one.lower())), dict(_NUMBERED.findall(other.lower()))
    return any(mine[name] != theirs[name] for name in mine.keys() & theirs.keys())
