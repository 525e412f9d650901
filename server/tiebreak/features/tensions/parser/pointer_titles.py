"""Finds the heading, or the labelled passage, that the words of a pointer name."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.section import Heading, Section
from tiebreak.features.tensions.parser.passages import Unit, heading_of, units_in
from tiebreak.features.tensions.parser.pointer_syntax import Title, title_of

# How well a heading fits what a pointer asks for.
_SAME, _OPENS, _WITHIN, LEADS = 4, 3, 2, 1


class Outline:
    """A document's headings. One object serves for as long as they stay the same."""

    def __init__(self, headings: tuple[Heading | None, ...]) -> None:
        self.levels = [heading.level if heading else 9 for heading in headings]
        self.titles = [title_of(heading.title if heading else "") for heading in headings]
        self.found: dict[tuple[str, ...], int | None] = {}

    def under(self, index: int) -> range:
        later = range(index + 1, len(self.levels))
        ends = (each for each in later if self.levels[each] <= self.levels[index])
        return range(index, next(ends, len(self.levels)))

    def find(self, steps: tuple[str, ...]) -> int | None:
        """The last step must match. The others choose among headings that do."""
        if steps not in self.found:
            wanted = title_of(steps[-1])
            outer = self.find(steps[:-1]) if len(steps) > 1 else None
            inside = range(0) if outer is None else self.under(outer)[1:]
            fits = [
                (fit > LEADS and index in inside, fit, title.number == wanted.number, -index)
                for index, title in enumerate(self.titles)
                if (fit := fit_of(wanted, title))
            ]
            self.found[steps] = -max(fits)[-1] if fits else None
        return self.found[steps]


_outline_for = lru_cache(maxsize=32)(Outline)


@per_document
def outline_of(document: Document) -> Outline:
    return _outline_for(tuple(section.heading for section in document.sections))


def scope_of(document: Document, index: int) -> Sequence[Section]:
    under = outline_of(document).under(index)
    return document.sections[under.start : under.stop]


def fit_of(wanted: Title, title: Title) -> int:
    asked, words = wanted.words, title.words
    if asked and words:
        if asked == words:
            return _SAME
        if words[: len(asked)] == asked:
            return _OPENS
        if _holds(words, asked):
            return _WITHIN
        rest = asked[len(words) :]
        # `Theme 9` is no part of the heading `Themes`.
        if asked[: len(words)] == words and not rest[0][0].isdigit():
            return LEADS
    return LEADS if wanted.number and wanted.number == title.number else 0


def _holds(words: tuple[str, ...], asked: tuple[str, ...]) -> bool:
    if any(word[0].isdigit() for word in asked):
        return any(words[at : at + len(asked)] == asked for at in range(len(words)))
    remaining = iter(words)
    return all(word in remaining for word in asked)


def labelled_in(wanted: Title, sections: Sequence[Section]) -> Unit | None:
    fits = [(fit_of(wanted, title_of(unit.label)), unit) for unit in _everything(sections)]
    fit, unit = max(fits, key=lambda each: each[0], default=(0, None))
    # A word or two in the middle of a sentence is chance.
    return unit if fit > _WITHIN or (fit == _WITHIN and len(wanted.words) > 2) else None


def _everything(sections: Sequence[Section]) -> Iterator[Unit]:
    for section in sections:
        yield from filter(None, [heading_of(section)])
        yield from units_in(section)
