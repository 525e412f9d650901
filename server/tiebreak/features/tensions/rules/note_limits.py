"""A Coverage Note does not say that the scan has limits.

Choosing candidate pairs can miss a contradiction, above all between papers of different camps. The
note is where a reader learns that.

    **Coverage Note**: 12 papers, 9 candidate pairs considered.

Say which pairs were not checked, and that the scan is not complete. The fix adds a sentence for
each. For a note in a language that Tiebreak cannot read, this is only a hint.
"""

import re
from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.coverage import Note, coverages
from tiebreak.features.tensions.rules.faults import edit_of, reports_in
from tiebreak.features.tensions.rules.missing_note import LIMITS
from tiebreak.findings import Finding, Fix, Severity
from tiebreak.text.language import is_english

_ADMISSION = (
    r"(?i)(?:\b(?:not|no|never|nor|neither|without|cannot|rather than)\b|n't\b)[^.;]{0,60}?"
    r"\b(?:complete|exhaust|comprehensive|check|compar|assess|examin|cover|consider(?!ed)|claim"
    r"|guarantee|enumerat|pair(?:ed|wise)|rule[sd]? out|systematic|all\b|every\b|full\b|evaluat)"
    r"|\b(?:were|was|are|is) not considered"
    r"|\b(?:may|might|could|can)\b[^.;]{0,50}?\b(?:miss|exist|remain|absent|overlook|undetected)"
    r"|\b(?:scoped|advisory|incomplete|non-?exhaustive|partial|recall[- ]limit|unchecked|unassessed"
    r"|unexamined|heuristic|limited to|skipped|left out|only pairs)"
    r"|[不非未][^。；]{0,12}(?:完[整全备備]|[穷窮][尽盡举舉]|全面|逐|[检檢]查|比[较較对對])|[遗遺]漏"
    r"|\bno (?:es |una? |fue |son )*(?:exhaustiv|complet)"
)


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        for note in (coverage.note for coverage in coverages(document)):
            if note is None or limits_in(note):
                continue
            at = document.locate(note.section, *note.label)
            if not is_english(note.text):
                message = "Tiebreak cannot tell whether this note says that the scan has limits"
                yield RULE.finding(message, at, severity=Severity.HINT)
                continue
            end = note.section.text.find("\n", note.start + len(note.text.rstrip()))
            end = len(note.section.text[: end if end >= 0 else None].rstrip())
            stop = "" if note.words.endswith((".", "!", "?")) or not note.words else "."
            edit = edit_of(document, note.section, ((end, end), f"{stop} {LIMITS}"))
            is_prose = not note.is_yaml and note.section.text[end - 1] != "|" and note.words
            yield RULE.finding(
                "This Coverage Note does not say that the scan may have missed contradictions",
                at,
                fixes=[Fix("State the scan's limits", (edit,))] if is_prose else [],
            )


def limits_in(note: Note) -> list[str]:
    """The sentences that admit a limit."""
    sentences = re.split(r"(?<=[.!?])\s+(?![a-z])|(?<=。)", note.words)
    return [each.strip() for each in sentences if re.search(_ADMISSION, each)]


RULE = Rule("tension/note-limits", Severity.WARNING, __doc__, check)
