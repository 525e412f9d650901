"""Which conflict a stored key is about. A key covers one conflict at most."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from tiebreak.documents.dossier import Dossier, OwnRivals
from tiebreak.documents.markers import Key
from tiebreak.documents.section import Section
from tiebreak.findings import Conflict
from tiebreak.language.sameness import amounts, mentions, same_value, stems

_UNLIKE_JOINT, _MAX_UNLIKE = "; ", 10


class Fit(Enum):
    SAME = auto()
    NARROWED = auto()  # some of three or more positions have left the text
    CHANGED = auto()  # the subject is still disputed, with a value that the key does not have


class Match(NamedTuple):
    which: int  # an index in the conflicts
    fit: Fit
    is_by_name: bool = True  # False where the subject was reworded


Nearness = Callable[[Conflict], float | None]


def match(
    key: Key, conflicts: Sequence[Conflict], dossier: Dossier, nearness: Nearness | None = None
) -> Match | None:
    """By its subject, else by its values in their places, else by a subject that is much like it.

    Two that fit equally are both left alone.
    """
    named = [index for index, each in enumerate(conflicts) if _has_subject(key, each)]
    fits = {i: _fit(key, conflicts[i], dossier.vocabulary) for i in named or range(len(conflicts))}
    if named:
        return _best(named, fits, conflicts)
    unlike = {frozenset(stems(subject)) for subject in look_alikes_of(key)}
    valued = [
        index
        for index, fit in fits.items()
        if fit is not Fit.CHANGED and frozenset(stems(conflicts[index].subject)) not in unlike
    ]
    scores = {i: near for i in valued if nearness and (near := nearness(conflicts[i])) is not None}
    found = [index for index, score in scores.items() if score == max(scores.values())]
    for is_about in (_has_longer_or_shorter_subject, _mentions_subject, _is_renamed):
        about = (index for index in valued if is_about(key, conflicts[index], dossier))
        found = found or [i for i in about if not _stands_apart(key, conflicts[i], dossier)]
    best = _best(found, fits, conflicts) if found else None
    return best and best._replace(is_by_name=False)


def _best(found: list[int], fits: dict[int, Fit], conflicts: Sequence[Conflict]) -> Match | None:
    fit = min((fits[index] for index in found), key=lambda each: each.value)
    best = [index for index in found if fits[index] is fit]
    return Match(best[0], fit) if len({identity(conflicts[i]) for i in best}) == 1 else None


def look_alikes(conflict: Conflict, conflicts: Sequence[Conflict], extra: OwnRivals) -> str:
    """For a key's `unlike`."""
    key = Key(conflict.subject, conflict.values)
    alike = (each for each in conflicts if _fit(key, each, extra) is not Fit.CHANGED)
    subjects = dict.fromkeys(each.subject for each in alike if not _has_subject(key, each))
    return _UNLIKE_JOINT.join([*subjects][:_MAX_UNLIKE])


def look_alikes_of(key: Key) -> list[str]:
    return key.unlike.split(_UNLIKE_JOINT)


def identity(conflict: Conflict) -> tuple[frozenset[str], frozenset[str]]:
    """Two findings with one subject and the same values are one conflict, made twice."""
    return frozenset(stems(conflict.subject)), frozenset(conflict.values)


def letter_of(key: Key, value: str, extra: OwnRivals = ()) -> int | None:
    """Which of the key's positions holds a value, counting from 0."""
    if value in key.values:
        return key.values.index(value)
    found = [i for i, stored in enumerate(key.values) if same_value(stored, value, extra)]
    if not found and key.is_prose:
        found = [i for i, stored in enumerate(key.values) if mentions(stored, value, extra)]
    return found[0] if len(found) == 1 else None


def _fit(key: Key, conflict: Conflict, extra: OwnRivals) -> Fit:
    letters = {letter_of(key, value, extra) for value in conflict.values}
    if None in letters or len(letters) < 2:
        return Fit.CHANGED
    return Fit.SAME if len(letters) == len(key.values) else Fit.NARROWED


def _stands_apart(key: Key, conflict: Conflict, dossier: Dossier) -> bool:
    """`Thumbnail upload timeout` is no new name for `upload timeout` while that is still in use."""
    added = frozenset(stems(conflict.subject)) - frozenset(stems(key.subject))
    disputed = {passage.statement for each in conflict.positions for passage in each.passages}
    return not key.is_prose and any(
        written not in disputed
        for section in dossier.sections
        for written in dossier.memo(_lines_on, key, added, section)
    )


def _lines_on(key: Key, without: frozenset[str], section: Section) -> list[str]:
    subject = set(stems(key.subject))
    quantities = [value for value in key.values if amounts(value)]
    return [
        statement.written
        for statement in section.statements
        if subject <= (said := set(stems(statement.text))) and not (without and without <= said)
        if set(stems(statement.label)) == subject
        or (without and any(mentions(statement.text, value) for value in quantities))
    ]


def _has_subject(key: Key, conflict: Conflict) -> bool:
    return set(stems(key.subject)) == set(stems(conflict.subject))


def _has_longer_or_shorter_subject(key: Key, conflict: Conflict, _: Dossier) -> bool:
    stored, found = set(stems(key.subject)), set(stems(conflict.subject))
    return bool(stored and found) and (stored <= found or found <= stored)


def _mentions_subject(key: Key, conflict: Conflict, _: Dossier) -> bool:
    """Another detector may name the same lines differently."""
    stored = set(stems(key.subject))
    first = (position.passages[0].statement for position in conflict.positions)
    return bool(stored) and all(stored <= set(stems(statement)) for statement in first)


def _is_renamed(key: Key, conflict: Conflict, dossier: Dossier) -> bool:
    """`Upload timeout` became `upload deadline`: the same thing's, and the old name is gone."""
    stored, found = stems(key.subject), stems(conflict.subject)
    if len(stored) < 2 or not set(stored[:-1]) <= set(found):
        return False
    old_name = key.subject.lower()
    return not any(
        old_name in section.text.lower() and not section.is_stored for section in dossier.sections
    )
