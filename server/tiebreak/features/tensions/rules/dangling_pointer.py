"""A resolution pointer leads nowhere in the report.

Headings match whatever their case, numbering, or `&` for `and`. `¶2` may mean a second paragraph,
table row or list item. A pointer may have several parts, between semicolons; beside a part that
leads somewhere, one in free words is taken for a remark.

    resolution_pointer: "Synthesis Report > Contradictions & Resolutions, ¶9"

Correct it, or choose the paragraph with the code action on the pair. A pointer into a file outside
the dossier, or one that may be in another language than the headings, is only a hint. Where an
earlier version shows which passage was meant, the fix points to where that is now.
"""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.inventories import resolved_pairs
from tiebreak.features.tensions.parser.pairs import POINTER, Pair
from tiebreak.features.tensions.parser.passages import units_in
from tiebreak.features.tensions.parser.pointer_syntax import title_of
from tiebreak.features.tensions.parser.pointers import Counter, Target, follow
from tiebreak.features.tensions.rules.faults import (
    Remedy,
    brief,
    fix_for,
    place,
    reports_in,
    span_in_pointer,
)
from tiebreak.features.tensions.rules.moved_pointer import move_of
from tiebreak.findings import Finding, Severity
from tiebreak.text.language import has_other_script, is_english
from tiebreak.text.phrases import counted

_ALIKE = 0.8
_SAMPLE = 30  # passages from which a report's language is told


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        baselines = dossier.baselines.get(document.path, ())
        counter = Counter(document, dossier.documents)
        for pair in document.collect(resolved_pairs):
            if counter.passages(pair.entry) is None:
                targets = follow(pair.entry, document, dossier.documents)
                lost = [target for target in targets if not target.units]
                if len(lost) < len(targets):
                    lost = [target for target in lost if _is_no_remark(target)]
                yield from (_with_history(document, pair, each, baselines) for each in lost)


def _is_no_remark(target: Target) -> bool:
    """It counts, or names one of a series of headings, as `Theme 9` does."""
    if target.part.counted or target.document is None or not target.part.steps:
        return target.document is not None
    words = title_of(target.part.steps[-1]).words
    series = (title_of(s.heading.title).words for s in target.document.sections if s.heading)
    is_numbered = len(words) == 2 and words[1].isdigit()
    return is_numbered and any(t[:1] == words[:1] and t[1:] and t[1].isdigit() for t in series)


def _with_history(
    document: Document, pair: Pair, target: Target, baselines: Sequence[Document]
) -> Finding:
    finding, move = _finding(document, pair, target), move_of(document, pair, target, baselines)
    if move is None:
        return finding
    if finding.severity is Severity.HINT:  # it once led somewhere, so language is not the cause
        return replace(move, rule=RULE.name)
    return replace(finding, fixes=move.fixes or finding.fixes)


def _finding(document: Document, pair: Pair, target: Target) -> Finding:
    part, name, pointer = target.part, brief(pair.entry.name), pair.entry.pointer
    at = place(document, pair, span_in_pointer(pair, part.span))
    if target.document is None:
        message = (
            f"{name} points into {brief(part.steps[0])}, which is not checked with this report"
        )
        return RULE.finding(message, at, severity=Severity.HINT)
    if part.counted and (target.heading or not part.steps):
        count = len(target.choices)
        kind = target.choices[0].kind if count else part.counted.kind
        where = f"“{brief(target.heading.words)}”" if target.heading else "the report"
        return RULE.finding(
            f"{name} points to {pointer[slice(*part.counted.span)]}, "
            f"but {where} has {counted(count, kind) if count else f'no {kind}s'}",
            place(document, pair, span_in_pointer(pair, part.counted.span)),
        )
    step = part.steps[-1] if part.steps else pointer
    message = f"{name} points to “{brief(step)}”, which is no heading or passage of the report"
    if has_other_script(step) or not _is_in_english(target.document):
        return RULE.finding(f"{message}, unless in translation", at, severity=Severity.HINT)
    titles = {
        s.heading.title.lower(): s.heading.title for s in target.document.sections if s.heading
    }
    close = get_close_matches(step.lower(), titles, 2, _ALIKE)
    if len(close) != 1 or any(map(str.isdigit, step)):
        return RULE.finding(message, at)
    meant = titles[close[0]]
    remedy = Remedy(f"Point to “{brief(meant)}”", POINTER, meant.join(pointer.rsplit(step, 1)))
    fixes = [fix_for(document, pair, remedy)]
    return RULE.finding(f"{message}. Did you mean “{brief(meant)}”?", at, fixes=fixes)


def _is_in_english(document: Document) -> bool:
    return is_english(" ".join(unit.words for unit in document.collect(units_in)[:_SAMPLE]))


RULE = Rule("tension/dangling-pointer", Severity.WARNING, __doc__, check)
