"""Severities and verdicts, in the format's words and in those that reviewers use instead."""

import re
from collections.abc import Collection
from enum import StrEnum

from tiebreak.documents.caches import derived
from tiebreak.documents.lines import lines_of
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Form, Section
from tiebreak.documents.spans import Span
from tiebreak.text.patterns import regex

IMPROVEMENT = "IMP"
SEVERITIES = ("P0", "P1", "P2", "P3", IMPROVEMENT)  # highest first
TOTAL = "total"  # of all findings, and counted like a severity
BLOCKING = SEVERITIES[:2]

_SEVERITY_WORDS = {
    "P0": "p0 critical blocker blocking",
    "P1": "p1 high major",
    "P2": "p2 medium moderate important",
    "P3": "p3 p4 low minor nit",
    IMPROVEMENT: "imp improvement improvements info informational",
}
_SEVERITY_OF = {word: name for name, words in _SEVERITY_WORDS.items() for word in words.split()}
SEVERITY = f"(?i:{'|'.join(sorted(_SEVERITY_OF, key=len, reverse=True))})"
_NUMBERING = r"\W*(?:(?:\d+(?:\.\d+)*[.)]|\d+(?:\.\d+)+ )\W*)?"  # a bare number is a count
_GROUP = regex(
    rf"{_NUMBERING}(?P<word>{SEVERITY})s?\b(?P<range> ?/ ?P\d)?"
    r"(?:[ -](?:priority|severity|issues?|findings?|suggested|level))*(?: *$| *[(:—–/]|\W+"
    rf"(?:{SEVERITY}|must|should|nice)\b)",
    re.IGNORECASE,
)
_ASIDE = regex(
    rf"{_NUMBERING}(?:{SEVERITY}|(?i:must|should|nice))(?:[ -]\w+){{0,3}}"
    r" *[(/] *(P\d)\b(?! ?[/,-] ?P)"
)
_VERDICT = regex(
    r"(?P<SAFE>safe|clean|pass(?:ed)?|approved?|lgtm)"
    r"|(?P<RISKY>risky|fail|block(?:ed)?|reject(?:ed)?)"
    r"|(?P<NEEDS_CHANGES>needs[-_ ]*(?:changes?|attention|work)|request[-_ ]changes|warn|retry)"
    r"|(?P<ERROR>error|failed)",
    re.IGNORECASE,
)
_STATED = regex(
    rf"\W*(?:(?:overall|final|review) +)?(?P<label>verdict|status|gate)? *(?:[:—–-]\W*)?"
    rf"(?P<word>{_VERDICT.pattern})(?![\w-]| *[|/] *(?:needs|warn|fail))",
    re.IGNORECASE,
)
_OF_THE_WHOLE = regex(r"(?:(?:overall|final|review) )?verdict(?: summary)?")


class Verdict(StrEnum):
    SAFE = "safe"
    NEEDS_CHANGES = "needs-changes"
    RISKY = "risky"
    ERROR = "error"


def severity_of(word: str) -> str:
    """Empty for a word that names none."""
    return _SEVERITY_OF.get(word.strip(" []()`*:").lower(), "")


def severity_of_group(title: str) -> str:
    """Of a heading or lead-in such as `P1 issues` or `Critical (must fix):`."""
    found = _GROUP.match(title)
    if found and found["range"]:
        return ""
    # In `Important Findings (P1)`, the format's own word counts.
    named = aside[1] if (aside := _ASIDE.match(title)) else found["word"] if found else ""
    return severity_of(named)


def verdict_for(severities: Collection[str]) -> Verdict:
    if "P0" in severities:
        return Verdict.RISKY
    return Verdict.NEEDS_CHANGES if "P1" in severities else Verdict.SAFE


def verdict_of(word: str) -> Verdict | None:
    found = _VERDICT.match(word.strip())
    return Verdict[found.lastgroup or ""] if found else None


@derived
def verdicts_in(section: Section) -> list[Span]:
    """`Verdict: safe` anywhere; under a Verdict heading, a status or the bare word too."""
    title = bare_title(section.heading.title) if section.heading else ""
    if "verdict" not in section.text.lower():
        return []
    stated = []
    for line in lines_of(section):
        found = _STATED.match(section.parsed.visible, line.span.start, line.span.end)
        if found is None or line.form is Form.ROW or line.depth:
            continue
        is_labelled = (found["label"] or "").lower() == "verdict"
        if is_labelled or (_OF_THE_WHOLE.fullmatch(title) and line.form is not Form.CODE):
            stated.append(Span(section, *found.span("word")))
    return stated
