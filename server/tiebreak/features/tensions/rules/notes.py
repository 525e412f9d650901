"""The Coverage Note is there, counts what is listed, and admits the scan's limits."""

import re

from tiebreak.documents.document import Document
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.counts import PAIRS, counts_in, too_low
from tiebreak.features.tensions.parser.coverage import Coverage, coverages
from tiebreak.features.tensions.parser.flaws import Change, Flaw, Origin, Remedy
from tiebreak.features.tensions.parser.pair_edits import line_end, margin_at
from tiebreak.features.tensions.rules.faults import Faults, on_reports
from tiebreak.findings import Severity
from tiebreak.text.blocks import Shape
from tiebreak.text.language import is_english
from tiebreak.text.phrases import counted

_LIMITS = (
    "Pairs that were not candidates were not checked. "
    "This is a scoped advisory scan, so it may have missed a contradiction."
)
_NO_CANDIDATES = r"(?i)\b(?:no|none|zero|0)\b[^.]*\b(?:pair|candidate)|\bnone\b"


@on_reports("tension/missing-note", Severity.WARNING)
def missing_note(report: Document, _snapshot: Snapshot) -> Faults:
    """An inventory has no Coverage Note.

    A list of pairs reads as if it were all of them. The note says how many papers and pairs were
    considered, which kinds of pair were not, and that the scan may have missed contradictions.

        **Coverage Note**: 12 papers, 9 candidate pairs considered. Pairs that share no outcome
        were not checked. This is a scoped advisory scan, so it may have missed a contradiction.

    It may also begin `Coverage:`, stand under such a heading, or be a `coverage_note:` key. The
    fix adds one with the counts of what is listed. Where the text under the block is in a language
    that Tiebreak cannot read, this is only a hint.
    """
    for coverage in (each for each in coverages(report) if each.note is None):
        inventory = coverage.inventories[-1]
        parsed, origin = inventory.section.parsed, Origin(inventory.section, 0)
        after = next((each for each in parsed.blocks if each.start >= inventory.span[1]), None)
        is_prose = after and after.shape is Shape.PARAGRAPH
        remedy = Remedy("Add a Coverage Note", [_adding(coverage)])
        if after and is_prose and not is_english(parsed.visible[after.start : after.end]):
            message = "Tiebreak cannot tell whether the text under this block is a Coverage Note"
            yield origin, Flaw(message, inventory.key, remedy, Severity.HINT)
        else:
            message = "This inventory has no Coverage Note to say what the scan left out"
            yield origin, Flaw(message, inventory.key, remedy)


@on_reports("tension/note-count", Severity.WARNING)
def note_count(report: Document, _snapshot: Snapshot) -> Faults:
    """A Coverage Note counts fewer papers or pairs than its inventory lists.

    More may have been considered than are listed, but not fewer. Of several counts of pairs, the
    one that says `considered` is taken. An inventory may be empty, if its note says how many
    candidates there were. A note that gives no count is an info.

        **Coverage Note**: 4 papers, two candidate pairs considered.   <!-- three are listed -->

    The fix raises the count to what is listed. The true count may be higher, so `check --fix` does
    not apply it. For a note in another language than English, this is only a hint.
    """
    for coverage, note in ((each, each.note) for each in coverages(report) if each.note):
        lower = None if is_english(note.text) else Severity.HINT
        for what, count, listed, change in too_low(coverage):
            stated = counted(count.value, what)
            message = f"The note counts {stated}, but the inventory lists {listed}"
            remedy = Remedy(f"Change to {listed}", [change]) if change else None
            yield note, Flaw(message, count.span, remedy, lower)
        counts = counts_in(note.text)
        if PAIRS in counts or lower or coverage.has_slips:
            continue
        if not coverage.pairs and not re.search(_NO_CANDIDATES, note.text):
            message = "The inventory is empty, and its note does not say there were no candidates"
            yield note, Flaw(message, note.label)
        elif coverage.pairs and len(re.findall(r"\d+", note.text)) <= len(counts):
            message = "The note does not say how many candidate pairs were considered"
            yield note, Flaw(message, note.label, severity=Severity.INFO)


@on_reports("tension/note-limits", Severity.WARNING)
def note_limits(report: Document, _snapshot: Snapshot) -> Faults:
    """A Coverage Note does not say that the scan has limits.

    Choosing candidate pairs can miss a contradiction, above all between papers of different camps.
    The note is where a reader learns that.

        **Coverage Note**: 12 papers, 9 candidate pairs considered.

    Say which pairs were not checked, and that the scan is not complete. The fix adds a sentence
    for each. For a note in a language that Tiebreak cannot read, this is only a hint.
    """
    for note in (each.note for each in coverages(report) if each.note and not each.note.limits):
        if not is_english(note.text):
            message = "Tiebreak cannot tell whether this note says that the scan has limits"
            yield note, Flaw(message, note.label, severity=Severity.HINT)
            continue
        text = note.section.text[note.offset :]
        written = text[: line_end(text, len(note.text.rstrip()))].rstrip()
        end, stop = len(written), "" if note.words.endswith((".", "!", "?")) else "."
        remedy = Remedy("State the scan's limits", [((end, end), f"{stop} {_LIMITS}")])
        is_prose = not note.is_yaml and not written.endswith("|") and note.words
        message = "This Coverage Note does not say that the scan may have missed contradictions"
        yield note, Flaw(message, note.label, remedy if is_prose else None)


def note_for(papers: int, pairs: int) -> str:
    return f"{counted(papers, 'paper')}, {counted(pairs, 'candidate pair')} considered. {_LIMITS}"


def _adding(coverage: Coverage) -> Change:
    inventory = coverage.inventories[-1]
    text, words = inventory.section.text, note_for(len(coverage.papers), len(coverage.pairs))
    block = inventory.block
    end = len(text[: block.end].rstrip()) if block else 0
    # With no fence to end it, what follows is YAML too.
    if block is None or (block.shape is Shape.CODE and end <= inventory.span[1]):
        end = len(text[: inventory.span[1]].rstrip())
        return (end, end), f'\n{margin_at(text, inventory.key[0])}coverage_note: "{words}"'
    margin = margin_at(text, min(block.start, inventory.key[0]))
    gap = "\n" if text[end:].partition("\n")[2].partition("\n")[0].strip(" >") else ""
    return (end, end), f"\n{margin.rstrip()}\n{margin}**Coverage Note**: {words}{gap}"


RULES = missing_note, note_count, note_limits
