"""A Coverage Note counts fewer papers or pairs than its inventory lists.

More may have been considered than are listed, but not fewer. An inventory may be empty, if its
note says how many candidates there were. A note that gives no count is info.

    **Coverage Note**: 4 papers, two candidate pairs considered.   <!-- three are listed -->

The fix raises the count to what is listed. The true count may be higher, so `check --fix` does not
apply it. For a note in another language than English, this is only a hint.
"""

import re
from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.coverage import Coverage, Note, coverages
from tiebreak.features.tensions.rules.faults import edit_of, reports_in
from tiebreak.features.tensions.rules.stated_counts import PAIRS, counts_in, listed_in, raised
from tiebreak.findings import Finding, Fix, Severity
from tiebreak.text.language import is_english
from tiebreak.text.phrases import counted


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        for coverage in coverages(document):
            if coverage.note:
                yield from _too_low(document, coverage, coverage.note)
                yield from _unstated(document, coverage, coverage.note)


def _too_low(document: Document, coverage: Coverage, note: Note) -> Iterator[Finding]:
    for what, listed in listed_in(coverage).items():
        count = counts_in(note.text).get(what)
        if count and count.value < listed:
            edit = edit_of(document, note.section, raised(note, count, listed))
            yield RULE.finding(
                f"The note counts {counted(count.value, what)}, but the inventory lists {listed}",
                document.locate(note.section, *(note.start + at for at in count.span)),
                fixes=[Fix(f"Change to {listed}", (edit,))] if count.is_alone else [],
                severity=None if is_english(note.text) else Severity.HINT,
            )


def _unstated(document: Document, coverage: Coverage, note: Note) -> Iterator[Finding]:
    counts = counts_in(note.text)
    if PAIRS in counts or not is_english(note.text) or any(i.breaks for i in coverage.inventories):
        return
    at = document.locate(note.section, *note.label)
    if not coverage.pairs:
        if not re.search(
            r"(?i)\b(?:no|none|zero|0)\b[^.]*\b(?:pair|candidate)|\bnone\b", note.text
        ):
            message = "The inventory is empty, and its note does not say there were no candidates"
            yield RULE.finding(message, at)
    elif len(re.findall(r"\d+", note.text)) <= len(counts):
        message = "The note does not say how many candidate pairs were considered"
        yield RULE.finding(message, at, severity=Severity.INFO)


RULE = Rule("tension/note-count", Severity.WARNING, __doc__, check)
