"""An inventory has no Coverage Note.

A list of pairs reads as if it were all of them. The note says how many papers and pairs were
considered, which kinds of pair were not, and that the scan may have missed contradictions.

    **Coverage Note**: 12 papers, 9 candidate pairs considered. Pairs that share no outcome were
    not checked. This is a scoped advisory scan, so it may have missed a contradiction.

It may also begin `Coverage:`, stand under such a heading, or be a `coverage_note:` key. The fix
adds one with the counts of what is listed. Where the text under the block is in a language that
Tiebreak cannot read, this is only a hint.
"""

from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.coverage import Coverage, coverages, paragraph_after
from tiebreak.features.tensions.parser.pair_edits import Change, margin_at
from tiebreak.features.tensions.rules.faults import edit_of, reports_in
from tiebreak.findings import Finding, Fix, Severity
from tiebreak.text.language import is_english
from tiebreak.text.phrases import counted

LIMITS = (
    "Pairs that were not candidates were not checked. "
    "This is a scoped advisory scan, so it may have missed a contradiction."
)


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        for coverage in coverages(document):
            if coverage.note:
                continue
            inventory = coverage.inventories[-1]
            section, after = inventory.section, paragraph_after(inventory)
            at = document.locate(section, *inventory.key)
            fix = Fix("Add a Coverage Note", (edit_of(document, section, adding(coverage)),))
            if after and not is_english(section.parsed.visible[after.start : after.end]):
                message = "No Coverage Note was recognised. The text under the block may be one"
                yield RULE.finding(message, at, fixes=[fix], severity=Severity.HINT)
            else:
                message = "This inventory has no Coverage Note to say what the scan left out"
                yield RULE.finding(message, at, fixes=[fix])


def note_for(papers: int, pairs: int) -> str:
    counts = f"{counted(papers, 'paper')}, {counted(pairs, 'candidate pair')}"
    return f"{counts} considered. {LIMITS}"


def adding(coverage: Coverage) -> Change:
    inventory = coverage.inventories[-1]
    text, words = inventory.section.text, note_for(len(coverage.papers), len(coverage.pairs))
    end = len(text[: inventory.block.end].rstrip()) if inventory.block else 0
    if end <= inventory.span[1]:  # no fence closes it
        end = len(text[: inventory.span[1]].rstrip())
        return (end, end), f'\n{margin_at(text, inventory.key[0])}coverage_note: "{words}"'
    assert inventory.block
    margin = margin_at(text, inventory.block.start)
    gap = "\n" if text[end:].partition("\n")[2].partition("\n")[0].strip(" >") else ""
    return (end, end), f"\n{margin.rstrip()}\n{margin}**Coverage Note**: {words}{gap}"


RULE = Rule("tension/missing-note", Severity.WARNING, __doc__, check)
