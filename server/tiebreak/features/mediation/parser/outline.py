"""Finds a conclusion in a document by its headings, which translations keep in English."""

from collections.abc import Sequence
from enum import StrEnum

from tiebreak.documents.roles import bare_title
from tiebreak.text.outline import cut
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain
from tiebreak.text.traces import has_trace


class Part(StrEnum):
    """Each value is the part's heading. They stand in the order in which they are written."""

    PARAMETERS = "Evaluation Parameters"
    VERIFICATION = "Verification"
    ANALYSIS = "Comparative Analysis"
    SCORES = "Scoring Table"
    STRENGTHS = "Strengths and Weaknesses"
    AGREEMENT = "Areas of Agreement"
    DIVERGENCE = "Areas of Divergence"
    ANSWER = "Answer to Main Question"
    RECOMMENDATION = "Final Recommendation"
    ACTIONS = "Action Items"
    RISKS = "Risks"
    PROPOSAL = "Synthesis Proposal"
    APPENDIX = "Appendix D"
    ENVELOPE = "Handoff Envelope"


NUMBERED = tuple(p for p in [*Part][:-2] if p not in (Part.VERIFICATION, Part.ANSWER))
EXPRESS = (Part.PARAMETERS, Part.VERIFICATION, Part.ANSWER, Part.ACTIONS)
REVISED = "[REVISED]"

_PART = regex(
    r"(?:revised\W+(?:\d+\W+)?)?(?:(?P<PARAMETERS>(?:evaluation )?parameters)"
    r"|(?P<VERIFICATION>verification)|(?P<ANALYSIS>comparative analysis)"
    r"|(?P<SCORES>(?:weighted )?scoring(?: table)?|scores)"
    r"|(?P<STRENGTHS>strengths ?(?:and|&|/) ?weaknesses)"
    r"|(?P<AGREEMENT>(?:areas? of )?agreements?)"
    r"|(?P<DIVERGENCE>(?:areas? of )?(?:divergence|disagreement)s?)"
    r"|(?P<ANSWER>answer(?: to (?:the )?main question)?)"
    r"|(?P<RECOMMENDATION>(?:final )?recommendations?)|(?P<ACTIONS>action items?|next steps)"
    r"|(?P<RISKS>risks?(?: (?:and|&) mitigations?)?)"
    r"|(?P<PROPOSAL>synthesis proposal|appendix d\W+(?:synthesis )?proposal)"
    r"|(?P<APPENDIX>appendix d|synthesis\W+appendix d)|(?P<ENVELOPE>hand-?off(?: envelope)?))"
    r"(?:$| ?[^\w\s])"
)
_OPENS = r"[\W\d_]{0,16}"
_TITLE = regex(
    rf"(?im){_OPENS}(?:[^\n]{{0,80}}?[:—–-] )?[*_]*(mediated +conclusion|express +verification)"
    r"[*_]*(?: *(?:$|[^\w\s])| +(?:on|for|of) )"
)
_UNTITLED = regex(rf"(?i){_OPENS}(?:evaluation parameters|mediator evaluation)\b")
# Every file is searched for these. Each starts with a plain letter, and the rarer the quicker.
_TRACES = (
    regex(r"diated\s{1,9}[Cc]"),
    regex(r"xpress\s{1,9}[Vv]er"),
    regex(r"valuation\s{1,9}[Pp]ar"),
    regex(r"E(?:DIATED|XPRESS\s{1,9}V)"),
)
_NOT_A_HEADING = 9


def parts_needed(is_express: bool, is_scored: bool) -> tuple[Part, ...]:
    numbered = tuple(part for part in NUMBERED if is_scored or part is not Part.SCORES)
    return EXPRESS if is_express else numbered


def part_named(title: str) -> Part | None:
    found = _PART.match(bare_title(title.replace("*", "").replace("_", "")))
    return Part[found.lastgroup] if found and found.lastgroup else None


def form_named(title: str) -> str:
    """`mediated`, `express`, or nothing for a heading that is no conclusion's title."""
    found = _TITLE.match(title)
    return found[1].split()[0].lower() if found else ""


def extent(text: str, pieces: Sequence[str]) -> range:
    """Which of the pieces of `text` are a conclusion. It may be one section of a longer file."""
    if not has_trace(text, *_TRACES):
        return range(0)
    headings = [_heading(piece) for piece in pieces]
    parts = [part_named(title) for _, title in headings]
    titles = [index for index, (_, title) in enumerate(headings) if form_named(title)]
    if titles:
        start = titles[0]
    elif {Part.PARAMETERS, Part.ANALYSIS} <= {*parts} and any(
        _UNTITLED.match(title) for _, title in headings
    ):
        start = parts.index(Part.PARAMETERS)
    else:
        return range(0)
    last = max((index for index, part in enumerate(parts) if part), default=-1)
    after = (
        index
        for index in range(start + 1, len(pieces))
        if headings[index][0] <= headings[start][0] and not parts[index]
        if not form_named(headings[index][1]) and (titles or index > last)
    )
    found = range(start, next(after, len(pieces)))
    # A plan for an Express server may have a heading of that name, and then its risks.
    telling = EXPRESS[:-1] if form_named(headings[start][1]) == "express" else (*Part,)
    return found if any(parts[index] in telling for index in found) else range(0)


def opens_as_conclusion(text: str) -> bool | None:
    """False if only a later part of the text is one. None if none is."""
    pieces = cut(text) if has_trace(text, *_TRACES) else []
    if found := extent(text, pieces):
        return all(_heading(piece)[0] == _NOT_A_HEADING for piece in pieces[: found.start])
    return None


def _heading(piece: str) -> tuple[int, str]:
    line, _, rest = plain(piece[:400]).partition("\n")
    line = line.strip()
    if line.startswith("#"):
        return len(line) - len(line.lstrip("#")), line.strip("# \t")
    if line and rest.lstrip(" ").startswith(("==", "--")):
        return (1 if rest.lstrip(" ")[0] == "=" else 2), line
    return _NOT_A_HEADING, ""
