"""Finds claims that a scan was complete."""

import re

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.section import Form, Section, statements_where, tidy
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.coverage import notes_in
from tiebreak.features.tensions.parser.flaws import Flaw, Origin
from tiebreak.features.tensions.parser.pairs import brief
from tiebreak.features.tensions.rules.faults import Faults, on_reports
from tiebreak.findings import Severity
from tiebreak.language.mentions import Offsets
from tiebreak.language.negation import NEGATION
from tiebreak.text.patterns import regex

_THINGS = r"(?:contradictions?|tensions?|conflicts?|disagreements?|inconsistenc(?:y|ies))"
_ALL = (
    r"\b(?:all|every|each\s+and\s+every)\s+(?:(?:of\s+)?the\s+)?"
    r"(?:(?:cross-\w+|pairwise|possible|existing|potential|remaining|inter-\w+)\s+){0,2}" + _THINGS
)
_DONE = (
    r"(?:addressed|found|resolved|reconciled|identified|detected|captured|covered|surfaced"
    r"|accounted\s+for|listed|catalogued|explained)"
)
_DOES = (
    r"(?:address|resolv|reconcil|identif|detect|captur|cover|surfac|list|find|found|explain"
    r"|account\w*\s+for)\w*"
)
_WHERE = (
    r"(?:\s+(?:in|across|among|between|within)\s+(?:(?:the|this|these|our)\s+)?(?:\w+\s+)?"
    r"(?:literature|corpus|papers|studies|sources|field|evidence))?"
)
_HAVE_BEEN = r"(?:\s+(?:have|has|had|were|was|are|is|been|now|fully|thus|therefore|\w+ly))"
_CLAIM = regex(
    rf"(?i){_ALL}{_WHERE}(?:{_HAVE_BEEN}{{1,4}}\s+{_DONE}\b|\s+{_DONE}(?=\s*(?:[.!;]|$)))"
    rf"|\b{_DOES}\s+{_ALL}\b"
    r"(?!\s+(?:that|which|we|listed|identified|found|flagged|noted|above|below|in\s+the\s+(?:t|inv)))"
    rf"|\bno\s+(?:(?:other|further)\s+{_THINGS}{_WHERE}\s+(?:exists?|remains?)"
    rf"|{_THINGS}{_WHERE}\s+(?:remains?(?!\s+(?:unres|open))|(?:was|were|has\s+been)\s+missed))\b"
    rf"|\b(?:an?|the|is|provides|performed)\s+(?:complete|exhaustive)\s+(?:(?:pairwise\s+)?{_THINGS}"
    rf"\s+(?:detection|scan|inventory)|(?:list|inventory|account|set)\s+of\s+(?:all\s+|the\s+)?{_THINGS})"
    rf"|\b(?:{_THINGS}|pairwise)\s+(?:scan|inventory|detection)\s+(?:is|was)\s+(?:complete|exhaustive)\b"
    r"|\b(?:this|the|our)\s+(?:scan|inventory)\s+(?:is|was)\s+(?:complete|exhaustive)\b"
    r"|(?:所有|全部)的?(?:矛盾|[张張]力|[冲衝]突)[均都皆]?已[经經]?被?(?:解[决決]|[处處]理|[发發][现現]|[识識][别別])"
)
_HEDGE = regex(
    rf"(?i){NEGATION}|\b(?:if|whether|unless|until|once|would|could"
    r"|should|must|may|might|to|unlikely|impossible|hardly|almost|nearly|rather\s+than|avoid\w*"
    r"|false|wrong|overclaim\w*)\b|[不非未无無]"
)
_DISOWNED = regex(r"(?i)\b(?:would|is\s+not|cannot|overclaim\w*|false)\b|\?")
_CUES = ("contradiction", "tension", "conflict", "disagree", "inconsist", "complete", "exhaustive")


@on_reports("tension/completeness-claim", Severity.WARNING)
def completeness_claim(report: Document, _snapshot: Snapshot) -> Faults:
    """A report claims that all contradictions were found or addressed.

    An inventory comes from a scan of candidate pairs, which cannot show that there are no others.
    A sentence that denies completeness is fine, and so is one about the tensions that were found.

        All contradictions in the literature have been addressed.

    Say what was checked: "Each tension listed below is addressed."
    """
    for section, span in report.collect(_claims_in):
        words = brief(tidy(section.parsed.visible[slice(*span)]))
        message = f"“{words}” claims more than a scan of candidate pairs can show"
        severity = None if words.isascii() else Severity.HINT
        yield Origin(section, 0), Flaw(message, span, severity=severity)


def _may_claim(text: str) -> bool:
    has_cue = not text.isascii() or any(map(text.lower().__contains__, _CUES))
    return has_cue and _CLAIM.search(text) is not None


_cued = statements_where(lambda each: each.form is not Form.CODE and _may_claim(each.text))


@derived
def _claims_in(section: Section) -> list[tuple[Section, Offsets]]:
    texts = [(s.start, s.text) for s in _cued(section)]
    texts += [(note.offset, note.text) for note in notes_in(section) if note.is_yaml]
    return [
        (section, (start + found.start(), start + found.end()))
        for start, text in texts
        for found in _CLAIM.finditer(text)
        if _is_asserted(text, found)
    ]


def _is_asserted(text: str, found: re.Match[str]) -> bool:
    before = re.split(r"[.;。；]\s|[。；]|, (?:but|and|so|yet) ", text[: found.start()])[-1]
    after = re.split(r"[.;。；,]", text[found.end() :])[0]
    is_quoted = before.rstrip().endswith(('"', "'", "`", "「")) and before.strip(" \"'")
    return not (is_quoted or _HEDGE.search(before) or _DISOWNED.search(after))


RULE = completeness_claim
