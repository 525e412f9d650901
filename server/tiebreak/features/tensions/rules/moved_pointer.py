"""An edit moved or removed the paragraph that a pointer counted to.

`¶2` still leads somewhere after a paragraph is added above it, but no longer to the resolution.
The editor compares with the branch's commits and with the file as it was opened; `check` needs
`--since`. Rewording the paragraph in its place is not reported. A pointer that now leads nowhere is
a `tension/dangling-pointer`.

    resolution_pointer: "Contradictions & Resolutions, ¶2"

The fix points to where the paragraph is now. If the pointer is right as it stands, name the pair
or its two papers in the paragraph that it leads to.
"""

from collections.abc import Iterator, Sequence

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.inventories import resolved_pairs
from tiebreak.features.tensions.parser.pairs import POINTER, Pair, PairText
from tiebreak.features.tensions.parser.passages import Unit, units_in
from tiebreak.features.tensions.parser.pointers import Counter, Target, follow, pointer_to
from tiebreak.features.tensions.rules.earlier import versions_of
from tiebreak.features.tensions.rules.faults import (
    Remedy,
    brief,
    fix_for,
    place,
    reports_in,
    span_in_pointer,
)
from tiebreak.findings import Finding, Severity

_SAME_PASSAGE = 75  # how alike, of 100, a reworded passage still is


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        baselines = dossier.baselines.get(document.path, ())
        counters = [Counter(each) for each in (document, *baselines)]
        for pair in document.collect(resolved_pairs) if baselines else ():
            if not _reads_the_same(pair.entry, counters):
                yield from _in_pair(document, pair, baselines)


def _reads_the_same(entry: PairText, counters: list[Counter]) -> bool:
    """True if its numbers are known to lead to the same words in every version."""
    said = None
    for counter in counters:
        passages = counter.passages(entry)
        if passages is None:
            return False
        before, said = said, [unit.words for unit in passages]
        if before is not None and before != said:
            return False
    return True


def _in_pair(document: Document, pair: Pair, baselines: Sequence[Document]) -> Iterator[Finding]:
    for now in follow(pair.entry, document):
        # One that leads nowhere is a dangling pointer, which is given the same fix.
        if now.units and (finding := move_of(document, pair, now, baselines)):
            yield finding


def move_of(
    document: Document, pair: Pair, now: Target, baselines: Sequence[Document]
) -> Finding | None:
    """What became of the passage that this part of the pointer counted to."""
    if not now.part.counted or now.document is not document:
        return None
    entry = pair.entry
    versions = versions_of(entry, baselines, lambda earlier: earlier.pointer == entry.pointer)
    earlier = (then for baseline, old in versions for then in follow(old, baseline))
    same = (then for then in earlier if then.part == now.part and then.units)
    return next(filter(None, (_moved(document, pair, then, now) for then in same)), None)


def _moved(document: Document, pair: Pair, then: Target, now: Target) -> Finding | None:
    was, here = then.units[0], now.units[0] if now.units else None
    if here and here.words == was.words:
        return None
    if here and here.bearing_on(pair.entry) > max(was.bearing_on(pair.entry), 1):
        return None
    assert then.document and now.part.counted
    # A passage that stood beside it all along is not what it became, however alike they are.
    known, new = _compared_with(then.choices, document)
    moved = _by_words(document).get(was.words) or _likest(was, [*new], here)
    if moved is here and moved:
        return None
    name, written = brief(pair.entry.name), pair.entry.pointer[slice(*now.part.counted.span)]
    at = place(document, pair, span_in_pointer(pair, now.part.counted.span))
    what = f"The {was.kind} that {name} pointed to (“{brief(was.words)}”)"
    if moved:
        pointer = _repointed(document, pair, now, moved)
        fix = fix_for(document, pair, Remedy(f"Point to {brief(pointer)}", POINTER, pointer))
        line = document.locate(moved.section, *moved.span).line
        return RULE.finding(f"{what} is no longer {written}: it is on line {line}", at, fixes=[fix])
    if here and here.words in known:
        return RULE.finding(f"{what} is gone, and {written} is now another one", at)
    return None


def _compared_with(choices: Sequence[Unit], document: Document) -> tuple[set[str], list[Unit]]:
    """What an earlier run of passages said, and the document's passages that say something else."""
    key = _compared_with, choices[0], choices[-1]
    if key not in document.derived:
        known = {unit.words for unit in choices}
        new = [unit for unit in document.collect(units_in) if unit.words not in known]
        document.derived[key] = known, new
    return document.derived[key]  # type: ignore[no-any-return]


@per_document
def _by_words(document: Document) -> dict[str, Unit]:
    return {unit.words: unit for unit in reversed(document.collect(units_in))}


def _likest(was: Unit, units: list[Unit], here: Unit | None) -> Unit | None:
    from rapidfuzz import fuzz, process

    # The first of equals wins, so a copy elsewhere does not count as a move.
    units.sort(key=lambda unit: unit is not here)
    texts = [unit.words for unit in units]
    found = process.extractOne(was.words, texts, scorer=fuzz.ratio, score_cutoff=_SAME_PASSAGE)
    if found:
        return units[found[2]]
    # It may have been split, or have grown.
    holding = (u for u in units if u.words.startswith(was.words) or was.words.startswith(u.words))
    return here if here and here.words and here.words in was.words else next(holding, None)


def _repointed(document: Document, pair: Pair, now: Target, moved: Unit) -> str:
    """Only the number changes, where that is enough."""
    counted = now.part.counted
    if counted and counted.digits and moved in now.choices:
        (start, end), text = counted.digits, str(now.choices.index(moved) + 1)
    else:
        (start, end), text = now.part.span, pointer_to(moved, document)
    return pair.entry.pointer[:start] + text + pair.entry.pointer[end:]


RULE = Rule("tension/moved-pointer", Severity.WARNING, __doc__, check)
