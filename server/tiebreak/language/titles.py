"""A subject that a sentence names, in words that a person can read."""

from itertools import takewhile

from tiebreak.language.subjects import Subject
from tiebreak.language.words import MEASURES, words

_BEING = ("is", "are", "be")


def title_of(subject: Subject, sentence: str) -> str:
    """The phrases of a long sentence make no name together, so the most telling stands for all."""
    phrases = [each for each in subject.phrases if each.text]
    if subject.is_label or not phrases:
        return subject.text
    if len(phrases) <= 2:
        return as_written(subject.text, sentence)
    best = max(phrases, key=lambda each: len(each.words) + len(each.words & MEASURES))
    return as_written(best.text, sentence)


def as_written(subject: str, sentence: str) -> str:
    """A subject has only telling words. `link valid` needs its `is` back to be read."""
    first, *others = subject.split()
    said, rest = [first], sentence.partition(first)[2]
    for word in others:
        gap, found, rest = rest.partition(word)
        if not found:
            return subject
        said += [*_joint(gap), word]
    return " ".join(said)


def _joint(gap: str) -> list[str]:
    between = gap.split()
    plain = [*takewhile(str.isalpha, between)]
    if plain == between and not words(gap):
        return between
    end = max((place for place, word in enumerate(plain, 1) if word in _BEING), default=0)
    return [*between[:end], "…"] if 0 < end < len(between) else between[:end]
