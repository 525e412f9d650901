"""A resolution pointer leads to a passage, to the pair's own, and to the one it was written for."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.flaws import Flaw, Remedy
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.pair_edits import setting
from tiebreak.features.tensions.parser.pairs import POINTER, PairText, brief
from tiebreak.features.tensions.parser.passages import BOTH, HEADING, Unit, units_in
from tiebreak.features.tensions.parser.pointer_syntax import title_of
from tiebreak.features.tensions.parser.pointers import Target, follow, pointer_to, resolutions
from tiebreak.features.tensions.rules.earlier import Past, pasts
from tiebreak.features.tensions.rules.faults import Faults, on_reports
from tiebreak.findings import Severity
from tiebreak.text.language import has_other_script, is_english
from tiebreak.text.phrases import counted

_ALIKE = 0.8
_SAME_PASSAGE = 75  # how alike, of 100, a reworded passage still is
_SAMPLE = 30  # passages from which a report's language is told


@on_reports("tension/dangling-pointer", Severity.WARNING)
def dangling_pointer(report: Document, snapshot: Snapshot) -> Faults:
    """A resolution pointer leads nowhere in the report.

    Every step of a pointer must be found, in order. Headings match whatever their case, numbering,
    or `&` for `and`. `¶2` may mean a second paragraph, table row or list item. A pointer may name
    several places, between semicolons. Beside one that is found, free words are taken for a remark.

        resolution_pointer: "Synthesis Report > Contradictions & Resolutions, ¶9"

    Correct it, or use the code action on the paragraph that was meant. Where an earlier version
    shows which that was, the fix points to where it is now. Free words that are not found under
    their heading are an info. A pointer into a file outside the dossier, or one that may be in
    another language than the headings, is a hint.
    """
    for pair in {pair: None for pair, own in resolutions(report) for t in own if not t.units}:
        targets = follow(pair, report, snapshot.documents)
        for target in (each for each in targets if not each.units):
            if not any(each.units for each in targets) or (target.is_at_hand and _is_exact(target)):
                flaw = _lost(report, pair.entry, target)
                if move := _move_of(report, pair.entry, target, pasts.of(snapshot)[report]):
                    # As it once led somewhere, neither language nor free words are the cause.
                    flaw = flaw._replace(severity=None, remedy=move.remedy or flaw.remedy)
                yield pair, flaw


@on_reports("tension/moved-pointer", Severity.WARNING)
def moved_pointer(report: Document, snapshot: Snapshot) -> Faults:
    """An edit moved or removed the paragraph that a pointer counted to.

    `¶2` still leads somewhere after a paragraph is added above it, but no longer to the
    resolution. The editor compares with the moment at which the pointer was written, with the
    branch's commits and with the file as it was opened. `check` needs `--since`. Rewording the
    paragraph in its place is not reported.

        resolution_pointer: "Contradictions & Resolutions, ¶2"

    The fix points to where the paragraph is now. If the pointer is right as it stands, name the
    pair or its two papers in the paragraph that it leads to.
    """
    past = pasts.of(snapshot)[report]
    versions = {*past.baselines, *(each for _, each in past.marks.values() if each)}
    prose = report.collect(units_in)
    is_as_it_was = all(each.collect(units_in) == prose for each in versions)
    for pair, targets in () if is_as_it_was else resolutions(report):
        for target in targets:
            if target.units and (move := _move_of(report, pair.entry, target, past)):
                yield pair, move


@on_reports("tension/unrelated-passage", Severity.INFO)
def unrelated_passage(report: Document, snapshot: Snapshot) -> Faults:
    """A resolution pointer leads to a passage that seems to be about other papers.

    The passage names another pair's papers and not both of this pair's. Or it names neither of
    this pair's papers, while a passage beside it names both.

        resolution_pointer: "Contradictions & Resolutions, row 1"   # its papers are in row 2

    If one passage there names both papers, the fix points to it. If the pointer is right as it
    stands, name the pair or its two papers in the passage that it leads to.
    """
    for pair, targets in resolutions(report):
        entry = pair.entry
        units = [unit for target in targets for unit in target.units]
        bearing = sum([unit.bearing_on(entry) for unit in units])
        if bearing >= BOTH or not units or any(unit.kind == HEADING for unit in units):
            continue
        target = next(each for each in targets if each.units)
        if _move_of(report, entry, target, pasts.of(snapshot)[report]):
            continue
        own = [unit for unit in target.choices if unit.papers_of(entry) == BOTH]
        other = next(
            (p for p in report.collect(pairs) if units[0].bearing_on(p.entry) >= BOTH), None
        )
        if other:
            what = f"is about {other.entry.name}"
        elif own and not bearing:
            what = f"names neither of its papers. Line {own[0].place(report).line} names both"
        else:
            continue
        remedy = _pointing_to(own[0], report, entry, target) if len(own) == 1 else None
        message = f"{entry.name} points to a {units[0].kind} that {what}"
        yield pair, Flaw(message, entry.span_in_pointer(target.part.span), remedy)


def _is_exact(target: Target) -> bool:
    """It counts, has steps or names one of a series, as `Theme 9` does. So it is no remark."""
    is_numbered = any(s.number or any(map(str.isdigit, s.words[:2])) for s in target.unfound)
    return bool(is_numbered or target.part.counted or target.part.steps[1:])


def _lost(report: Document, entry: PairText, target: Target) -> Flaw:
    part, name, written = target.part, entry.name, entry.pointer
    at = entry.span_in_pointer(part.span)
    if not target.is_at_hand:
        file = brief(part.steps[0])
        message = f"{name} points into {file}, which is not checked with this report"
        return Flaw(message, at, severity=Severity.HINT)
    where = f"“{brief(target.heading.words)}”" if target.heading else "the report"
    if part.counted and not target.unfound:
        count = len(target.choices)
        has = counted(count, target.choices[0].kind) if count else f"no {part.counted.kind}s"
        message = f"{name} points to {written[slice(*part.counted.span)]}, but {where} has {has}"
        return Flaw(message, entry.span_in_pointer(part.counted.span))
    step = part.steps[-1] if part.steps else written
    if target.unfound:
        step = next((each for each in part.steps if title_of(each) == target.unfound[0]), step)
    words = target.unfound[0].words if target.unfound else ()
    tail = re.search(r"(?i)" + r"\w*?\W*".join(map(re.escape, words[:2])) + ".*", step)
    rest = brief(tail[0] if tail and target.heading else step)
    message = f"{name}'s pointer cannot be followed: nothing in {where} matches “{rest}”"
    sample = " ".join(unit.words for unit in report.collect(units_in)[:_SAMPLE])
    if has_other_script(step) or not is_english(sample):
        return Flaw(f"{message}, though it may be a translation", at, severity=Severity.HINT)
    titles = {s.heading.title.lower(): s.heading.title for s in report.sections if s.heading}
    close = get_close_matches(step.lower(), titles, 2, _ALIKE)
    if len(close) != 1 or close[0] == step.lower() or any(map(str.isdigit, step)):
        is_free = target.heading and not _is_exact(target)
        return Flaw(message, at, severity=Severity.INFO if is_free else None)
    meant = titles[close[0]]
    change = setting(entry, POINTER, meant.join(written.rsplit(step, 1)))
    remedy = Remedy(f"Point to “{brief(meant)}”", [change])
    return Flaw(f"{message}. Did you mean “{brief(meant)}”?", at, remedy)


def _move_of(report: Document, entry: PairText, now: Target, past: Past) -> Flaw | None:
    """What became of the passage that this part of the pointer counted to."""
    if not now.part.counted:
        return None
    versions = past.marked(entry, POINTER) + past.saved(entry.id, POINTER, entry.marks[POINTER])
    earlier = [t for v, old in versions for t in follow(old, v) if t.units and t.part == now.part]
    if not earlier or (now.units and now.units[0].words == earlier[0].units[0].words):
        return None
    return next(filter(None, (_moved(report, entry, then, now) for then in earlier)), None)


def _moved(report: Document, entry: PairText, then: Target, now: Target) -> Flaw | None:
    was, here = then.units[0], now.units[0] if now.units else None
    if here and here.words == was.words:
        return None
    if here and here.bearing_on(entry) > max(was.bearing_on(entry), 1):
        return None
    # A passage that stood beside it all along is not what it became, however alike they are.
    known, by_words = {unit.words for unit in then.choices}, _by_words(report)
    moved = by_words.get(was.words) or _likest(
        was, [unit for words, unit in by_words.items() if words not in known], here
    )
    if (moved and here and moved.words == here.words) or not now.part.counted:
        return None
    written = entry.pointer[slice(*now.part.counted.span)]
    at = entry.span_in_pointer(now.part.counted.span)
    what = f"The {was.kind} that resolves {entry.name}"
    if moved:
        message = f"{what} is no longer {written}. It is now on line {moved.place(report).line}"
        return Flaw(message, at, _pointing_to(moved, report, entry, now))
    if here and here.words in known:
        return Flaw(f"{what} is gone, so {written} is another. It read “{brief(was.words)}”", at)
    return None


@derived
def _by_words(report: Document) -> dict[str, Unit]:
    return {u.words: u for u in reversed(report.collect(units_in)) if u.kind != HEADING}


def _likest(was: Unit, units: Sequence[Unit], here: Unit | None) -> Unit | None:
    from rapidfuzz import fuzz, process

    # The first of equals wins, so a copy elsewhere does not count as a move.
    units = sorted(units, key=lambda unit: unit is not here)
    texts = [unit.words for unit in units]
    if found := process.extractOne(was.words, texts, scorer=fuzz.ratio, score_cutoff=_SAME_PASSAGE):
        return units[found[2]]
    # It may have been split, or have grown.
    holding = (u for u in units if u.words.startswith(was.words) or was.words.startswith(u.words))
    return here if here and here.words and here.words in was.words else next(holding, None)


def _pointing_to(unit: Unit, report: Document, entry: PairText, now: Target) -> Remedy:
    """Only the number changes, where that is enough."""
    number = now.part.counted
    if number and number.digits and unit in now.choices:
        (start, end), text = number.digits, str(now.choices.index(unit) + 1)
    else:
        (start, end), text = now.part.span, pointer_to(unit, report)
    written = entry.pointer[:start] + text + entry.pointer[end:]
    return Remedy(f"Point to {brief(written)}", [setting(entry, POINTER, written)])


RULES = dangling_pointer, moved_pointer, unrelated_passage
