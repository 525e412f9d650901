"""Tells a synthesis from a report and from any other document, by its headings and its name."""

import re
from enum import Enum, auto

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Section
from tiebreak.features.synthesis.parser.seal import SEAL_OPENING
from tiebreak.text.patterns import regex

CONFLICTS = (
    r"(?:(?:unresolved|open|agent|reviewer|remaining|cross-agent) )?(?:conflicts?|disagreements?)"
    r"(?: (?:and|&|/) \w+| between \w+| \(.*)?|conflicting (?:fixes|recommendations)"
)
_SIGN = regex(
    r"(?P<index>findings index\b.*)|(?P<review>verdict summary|individual agent reports)"
    r"|(?P<research>source map)|(?P<answer>answer\b.{0,10})|(?P<confidence>confidence\b.*)"
    rf"|(?P<conflicts>{CONFLICTS})|(?P<findings>(?:\w+ )?(?:findings|issues)(?: \w+){{0,2}})"
    r"|(?P<verdict>(?:overall )?verdict\b.*)"
)
_NAMED = regex(r"(?:^|-)synthesis(?:-report)?$|^synthesis-")
_MAY_BE_NAMED = regex(r"(?:review-)?summary")
_TITLED = regex(r"\bsynthesis(?: report)?(?: *[:—–-]|$)", re.IGNORECASE)


class Shape(Enum):
    REPORT = auto()  # has a Findings Index
    REVIEW_SYNTHESIS = auto()
    RESEARCH_SYNTHESIS = auto()
    SYNTHESIS = auto()  # of whatever lies beside it
    SUMMARY = auto()  # a synthesis only if reviews lie beside it


@derived
def shape_of(document: Document) -> Shape | None:
    signs, stem = set(document.collect(_signs)), stem_of(document.path)
    is_named = stem == "synthesis" or (_NAMED.search(stem) and "index" not in signs)
    is_summary = bool(_MAY_BE_NAMED.fullmatch(stem))
    if "index" in signs and not is_named and not is_summary:
        return Shape.REPORT
    if "research" in signs and signs & {"answer", "findings"}:
        return Shape.RESEARCH_SYNTHESIS
    if "review" in signs and (is_named or signs & {"findings", "conflicts"}):
        return Shape.REVIEW_SYNTHESIS
    if is_named and signs >= {"answer", "confidence"}:
        return Shape.RESEARCH_SYNTHESIS
    is_titled = "findings" in signs and document.title and _TITLED.search(document.title.text)
    if is_named or is_titled:
        return Shape.SYNTHESIS
    return Shape.SUMMARY if is_summary else None


def is_synthesis(document: Document) -> bool:
    return shape_of(document) not in (None, Shape.REPORT)


def is_ours(synthesis: Document) -> bool:
    return SEAL_OPENING in synthesis.source.text


@derived
def _signs(section: Section) -> tuple[str, ...]:
    found = _SIGN.fullmatch(bare_title(section.heading.title)) if section.heading else None
    return (found.lastgroup or "",) if found else ()
