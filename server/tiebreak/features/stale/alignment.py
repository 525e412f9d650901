"""Which statement of an earlier version became which statement of this one."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, groupby, product
from operator import attrgetter, ne
from weakref import WeakKeyDictionary

from msgspec import Struct, field
from rapidfuzz.distance import Indel

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.section import Section, Statement
from tiebreak.features.stale.revision import Revision, wording
from tiebreak.language.setting import all_words
from tiebreak.language.words import Words
from tiebreak.text.changes import unchanged_ends

MAX_PAIRS = 400  # in a larger block, each statement is compared with a few others only
MIN_LIKENESS = 0.5  # of two statements whose places alone do not pair them
MAX_IN_PLACE = 4  # a few neighbours that were each edited keep their places...
IN_PLACE = 0.25  # which counts for this much likeness
MAX_UNMATCHED = 8  # with more sections on each side that share nothing, the text is a new one
PASSAGE = 5  # statements on each side

_TITLES, _TEXT = attrgetter("titles"), attrgetter("text")

Sections = tuple[Section, ...]
Statements = Sequence[Statement]
Wording = tuple[str, ...]


class Alignment(Struct, eq=False):
    successor: dict[Statement, Statement] = field(default_factory=dict)  # the same words
    revisions: dict[Statement, Revision] = field(default_factory=dict)  # by the old statement
    # What these sections lost and gained, each of which may be one end of a move.
    departed: dict[Statement, Wording] = field(default_factory=dict)
    arrived: dict[Wording, Statement] = field(default_factory=dict)


def changed_sections(baseline: Document, current: Document) -> list[tuple[Sections, Sections]]:
    """The sections that the two do not share, in groups that can be aligned alone."""
    before, now = baseline.first_line_of, current.first_line_of
    old, new = (_by_title(one, other) for one, other in ((before, now), (now, before)))
    groups: list[tuple[Sections, Sections]] = []
    for titles in [each for each in old if each in new]:
        were, are = old.pop(titles), new.pop(titles)
        groups += zip(zip(were), zip(are), strict=True) if len(were) == len(are) else [(were, are)]
    # The others had their headings changed, or came or went.
    gone, come = dict.fromkeys(chain(*old.values())), []
    for section in chain(*new.values()):
        if was := next((s for s in _sources(section, baseline) if s in gone), None):
            del gone[was]
            groups.append(((was,), (section,)))
        else:
            come.append(section)
    if min(len(gone), len(come)) > MAX_UNMATCHED or not (gone and come):
        return [*groups, *(((s,), ()) for s in gone), *(((), (s,)) for s in come)]
    return [*groups, (tuple(gone), tuple(come))]


def _by_title(sections: dict[Section, int], shared: dict[Section, int]) -> dict[object, Sections]:
    changed = sorted([each for each in sections if each not in shared], key=_TITLES)
    return {titles: tuple(alike) for titles, alike in groupby(changed, _TITLES)}


def _sources(section: Section, baseline: Document) -> list[Section]:
    """The earlier sections that had some of its statements, that with most first."""
    known = _known_sources(section)
    if baseline not in known:
        holder = _sections_by_statement(baseline)
        votes = Counter(holder[s.text] for s in section.statements if s.text in holder)
        known[baseline] = [source for source, _ in votes.most_common(2)]
    return known[baseline]


@derived
def _known_sources(_section: Section) -> WeakKeyDictionary[Document, list[Section]]:
    return WeakKeyDictionary()


@derived
def _sections_by_statement(document: Document) -> dict[str, Section]:
    """For the statements that stand once."""
    counts = Counter(s.text for section in document.sections for s in section.statements)
    return {s.text: x for x in document.sections for s in x.statements if counts[s.text] == 1}


def align(old_sections: Sections, new_sections: Sections) -> Alignment:
    olds, news = ([s for x in side for s in x.statements] for side in (old_sections, new_sections))
    alignment, gaps = Alignment(), []
    head, tail = unchanged_ends([*map(_TEXT, olds)], [*map(_TEXT, news)], ne)
    alignment.successor.update(zip(olds[:head], news, strict=False))
    alignment.successor.update(zip(olds[::-1][:tail], news[::-1], strict=False))
    before, now = ({s: s.text for s in side[head : len(side) - tail]} for side in (olds, news))
    # By text first, so that only what changed is taken apart into words.
    for were, are in _gaps(before, now, alignment):
        old, new = ({s: wording(s) for s in side} for side in (were, are))
        for gone, come in _gaps(old, new, alignment):
            alignment.departed.update((statement, old[statement]) for statement in gone)
            alignment.arrived.update((new[statement], statement) for statement in come)
            # Otherwise a line was only broken in two, or two were joined.
            if _letters(old[s] for s in gone) != _letters(new[s] for s in come):
                gaps.append((gone, {statement: new[statement] for statement in come}))
    left = set(alignment.departed.values())
    lost = {s for s, words in alignment.departed.items() if words not in alignment.arrived}
    place = {statement: index for index, statement in enumerate(olds) if statement in lost}
    for gone, arrivals in gaps:
        written = [statement for statement, words in arrivals.items() if words not in left]
        pairs = dict(_paired([s for s in gone if s in lost], written))
        beside = Words().union(*map(all_words, set(written).difference(pairs.values())))
        for was, successor in pairs.items():
            near = olds[max(place[was] - PASSAGE, 0) : place[was] + PASSAGE + 1]
            reworked = sum(each in lost for each in near) - 1
            alignment.revisions[was] = Revision(was, successor, beside, reworked)
    return alignment


def _gaps(
    old: dict[Statement, str] | dict[Statement, Wording],
    new: dict[Statement, str] | dict[Statement, Wording],
    alignment: Alignment,
) -> Iterator[tuple[Statements, Statements]]:
    """The runs that differ. Those between them are noted as successors."""
    olds, news = list(old), list(new)
    keys: list[list[Hashable]] = [list(old.values()), list(new.values())]
    for is_same, run in groupby(Indel.opcodes(*keys), lambda step: step.tag == "equal"):
        first, last = (together := list(run))[0], together[-1]
        gone, come = olds[first.src_start : last.src_end], news[first.dest_start : last.dest_end]
        if is_same:
            alignment.successor.update(zip(gone, come, strict=True))
        else:
            yield gone, come


def _letters(wordings: Iterable[Wording]) -> str:
    return "".join(chain.from_iterable(wordings))


def _paired(gone: Statements, come: Statements) -> Iterator[tuple[Statement, Statement]]:
    if len(gone) == len(come) == 1 and gone[0].form is come[0].form:
        yield gone[0], come[0]
        return
    is_small = len(gone) * len(come) <= MAX_PAIRS
    likeness = {p: _likeness(*p) for p in (product if is_small else _likely_pairs)(gone, come)}
    if len(gone) == len(come) <= MAX_IN_PLACE:
        for pair in zip(gone, come, strict=True):
            likeness[pair] += IN_PLACE
    taken: set[Statement] = set()
    for pair in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if likeness[pair] >= MIN_LIKENESS and taken.isdisjoint(pair):
            taken.update(pair)
            yield pair


def _likely_pairs(gone: Statements, come: Statements) -> Iterator[tuple[Statement, Statement]]:
    """Those in the same place, counted from either end, and those that alone share a word."""
    yield from zip(gone, come, strict=False)
    yield from zip(reversed(gone), reversed(come), strict=False)
    counts = Counter(word for statement in come for word in all_words(statement))
    only = {word: each for each in come for word in all_words(each) if counts[word] == 1}
    for was in gone:
        yield from ((was, only[word]) for word in sorted(all_words(was)) if word in only)


def _likeness(one: Statement, other: Statement) -> float:
    mine, theirs = all_words(one), all_words(other)
    return 2 * len(mine & theirs) / (len(mine) + len(theirs) or 1)
