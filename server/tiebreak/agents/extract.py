"""A large dossier cut down to what bears on an edit, since a hook starts with nothing cached.

Rules compare passages that name the same thing. So of the files that were not edited, only the
sections that share an id or the rarest words with a changed line are kept. No line moves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log

from tiebreak.documents.kinds import is_named_as_plan
from tiebreak.language.vocabulary import Vocabulary
from tiebreak.text.outline import cut
from tiebreak.text.patterns import regex

CHECKED_WHOLE = 3_000  # lines
RELATED_LINES = 500  # for one changed line, and then
MORE_RELATED_LINES = 50  # for each further one
MAX_CHANGED_LINES = 60

_TERM = regex(r"[A-Za-z]+-?\d+(?:\.\d+)*|\d+(?:\.\d+)*|[A-Z]?[a-z]{3,}|[A-Z]{2,}|[^\W\d_a-zA-Z]+")
_ID = regex(r"\b[A-Z]{1,8}(?:-\d+|\d{2,})\b")
_STEM = 4  # letters: `retr` finds retry and retries
_HEADING = regex(r" {0,3}(#{1,6})\s")
_STORED = regex(r"(?i)<!--\s*tiebreak|tiebreaker\]")

_Place = tuple[str, int]  # a file, and the index of one of its pieces


def extracts(
    others: Mapping[str, str], edits: Sequence[tuple[str, str]], vocabulary: Vocabulary
) -> dict[str, str]:
    """For `others`, or for none if that would save little. `edits` are texts, before and after."""
    size = sum(text.count("\n") for text in others.values())
    if size + sum(after.count("\n") for _, after in edits) <= CHECKED_WHOLE:
        return {}
    changed = [line for before, after in edits for line in _changed_lines(before, after)]
    room = RELATED_LINES + MORE_RELATED_LINES * (len(changed) - 1)
    if len(changed) > MAX_CHANGED_LINES or room * 2 > size:
        return {}
    pieces = {path: cut(text, at_steps=is_named_as_plan(path)) for path, text in others.items()}
    places = {(path, n): x for path, own in pieces.items() for n, x in enumerate(own)}
    # What a person decided or dismissed, and a sign that the work is not finished.
    kept = {place for place, piece in places.items() if _STORED.search(piece)}
    kept.update([place for place, piece in places.items() if "[ ] " in piece][:1])
    # Whatever cites a changed requirement or task is concerned, however it is worded.
    ids = {each for line, heading in changed for each in _ID.findall(f"{line} {heading}")}
    kept.update(place for place, piece in places.items() if any(each in piece for each in ids))
    for place in _ranked(places, changed, vocabulary):
        if place not in kept and room > 0:
            kept.add(place)
            room -= places[place].count("\n")
    return {path: _only(own, {n for p, n in kept if p == path}) for path, own in pieces.items()}


def _changed_lines(before: str, after: str) -> Iterator[tuple[str, str]]:
    """Each with the heading above it. A line that only moved is none."""
    old, new = (Counter(text.split("\n")) for text in (before, after))
    for text, changed in ((before, old - new), (after, new - old)):
        heading = ""
        for line in text.split("\n"):
            if changed.pop(line, 0) and line.strip():
                yield line, heading
            heading = line if _HEADING.match(line) else heading


def _terms(line: str, vocabulary: Vocabulary) -> set[str]:
    own = (term[:_STEM] if term.isalpha() else term for term in _TERM.findall(line))
    rivals = (x for *_, option in vocabulary.find(line) for x in vocabulary.rivals_of(option))
    return {term.lower() for term in (*own, *rivals)}


def _ranked(
    places: Mapping[_Place, str], changed: Sequence[tuple[str, str]], vocabulary: Vocabulary
) -> Iterator[_Place]:
    """The best for each changed line, then the second best for each, and so on."""
    lowered = {place: piece.lower() for place, piece in places.items()}
    holders: dict[str, list[_Place]] = {}
    rankings = []
    for line, heading in changed:
        terms, scores = _terms(line, vocabulary), defaultdict[tuple[_Place, int], float](float)
        around = dict.fromkeys(lowered, 0.0)
        for term in sorted(terms | _terms(heading, vocabulary)):
            if term not in holders:
                holders[term] = [place for place, piece in lowered.items() if term in piece]
            weight = log((len(places) + 1) / (len(holders[term]) or 1)) ** 2
            for place in holders[term]:
                around[place] += weight / 4
                for end in _lines_with(term, lowered[place]) if term in terms else ():
                    scores[place, end] += weight
        best: dict[_Place, float] = {}
        for (place, _), score in scores.items():
            best[place] = max(best.get(place, 0), score + around[place])
        rankings.append(sorted(best, key=lambda place: (-best[place], place)))
    for rank in range(len(places)):
        yield from (ranking[rank] for ranking in rankings if rank < len(ranking))


def _lines_with(term: str, text: str) -> Iterator[int]:
    """Where each one ends."""
    end = 0
    while (found := text.find(term, end)) >= 0:
        end = text.find("\n", found) % (len(text) + 1)
        yield end


def _only(pieces: Sequence[str], kept: set[int]) -> str:
    """With the front matter, the title, and the headings that they stand under."""
    opening = range(2 if pieces and pieces[0].startswith("---") else 1)
    parts, level = [], 0  # of the last heading that stays, going upwards
    for index, piece in reversed([*enumerate(pieces)]):
        heading = _HEADING.match(piece)
        own = len(heading[1]) if heading else 7
        if index in kept or index in opening:
            parts.append(piece)
        else:
            stays = own < level if heading else bool(kept)  # a tag or a step may open a task
            parts.append(piece.partition("\n")[0] * stays + "\n" * piece.count("\n"))
        level = own if index in kept else min(level, own)
    return "".join(reversed(parts))
