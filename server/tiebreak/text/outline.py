"""Cuts a document at its headings, so that each piece can be parsed and cached alone.

A plan may run for pages under one heading, so it is also cut before its bold steps and units, and
its numbered boxes. For the same reason, any document is cut before a fence that starts with one of
`openings`.

It looks at line starts and no more, and after an edit only at those near it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tiebreak.text.patterns import regex

SHORTEST_PIECE = 300  # characters: less is not worth a cut where there is no heading

_HTML_TAGS = (
    "a|b|i|p|u|br|hr|em|h[1-6]|li|ol|ul|dl|dd|dt|td|th|tr|div|img|kbd|pre|sub|sup|svg|code|span"
    "|table|tbody|thead|center|script|source|strong|style|details|picture|summary|blockquote"
)
# Some plans are divided by tags of their own, such as <objective> and <task>.
_OWN_TAG = rf"(?!(?:{_HTML_TAGS})\b)[a-z][a-z_-]*"
OPENING_TAG = regex(rf"[ \t]*<({_OWN_TAG})(?: [^<>\n]*)?>")
CLOSING_TAG = regex(rf"</{_OWN_TAG}>(?=[ \t]*$)", re.MULTILINE)
FRONT_MATTER = regex(r"---[ \t]*\n(?=[\w#\"'])(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)

_BULLET = r"(?:[-*] (?:\[.\] )?)?"
_STEP = r"\*\*Step \d"
_UNIT = r"\*\*(?:Unit |Task |U)\d|U\d+\. \*\*|(?<=\] )\d+\."
_LANDMARK = regex(
    r"\n(?=[#`~<=\s>*+\d-])(?:"
    r"(?P<heading> {0,3}#{1,6}[ \t\u00a0])"
    r"|[ \t>]*+(?:[-*+] +|\d+[.)] +)?(?P<fence>`{3,}+|~{3,}+)(?P<info>[^`\n]*+)$"
    r"|(?P<underline> {0,3}(?:=++|-{2,}+)[ \t]*$)"
    r"|[ \t]*+(?P<comment><!--)"
    rf"|(?<=\n\n){_BULLET}(?:(?P<step>{_STEP})|(?P<unit>{_UNIT}))"
    rf"|[ \t]*+<(?P<tag>{_OWN_TAG})(?: [^<>\n]*)?>"
    r")",
    re.MULTILINE,
)
_TASK_LINE = regex(
    r"^(?:[-*+_ ]|\[.\])*+(?:(?i:task|unit|phase|wave|story) #?|[TU]-?|(?<=\] ))\d", re.MULTILINE
)
_GOES_ON = regex(rf"{_BULLET}(?:{_STEP}|{_UNIT})")
_NOT_A_PARAGRAPH = regex(r"\s*(?:$|[-*+•] |\d+[.)] |[#>|<`~]|[-=*_]{3})| {4}")

Openings = tuple[str, ...]


class Landmark(NamedTuple):
    kind: str
    offset: int


def _landmarks(text: str, openings: Openings = ()) -> Iterator[Landmark]:
    """Headings, tags and steps outside fences and comments; fences nested in quoted Markdown."""
    padded = "\n" + text  # so that a match starts at the offset of its line in `text`
    fence, quotes_markdown, depth, comment_end = "", False, 0, 0
    position = 0
    while found := _next_landmark(padded, position, fence):
        at, position, mark = found.start(), found.end(), found["fence"]
        if at < comment_end:
            continue
        if fence:
            if not mark or not mark.startswith(fence):
                continue
            opens = bool(found["info"].strip())
            # Authors nest fences of one length in quoted Markdown, which CommonMark does not.
            if (opens and quotes_markdown) or (depth and not opens):
                depth += 1 if opens else -1
                yield Landmark("nested fence", found.start("fence") - 1)
            elif not opens:
                fence = ""
        elif mark:
            fence, language = mark, found["info"].strip().lower()
            opens_with_heading = not language and padded.startswith("\n##", position)
            quotes_markdown = opens_with_heading or language in ("markdown", "md")
            if padded[at - 1 : at + 1] == "\n\n" and text.startswith(openings, at):
                yield Landmark("opening", at)
        elif found["comment"]:
            comment_end = text.find("-->", at) % (len(text) + 1)
        elif found["underline"]:
            if (title := _underlined_line(text, at)) is not None:
                yield Landmark("heading", title)
        elif found["step"] or found["unit"]:
            yield Landmark("step" if found["step"] else "unit", at)
        elif found["heading"] or _stands_as_section(text, found["tag"], found.end() - 1):
            yield Landmark("heading", at)


def _next_landmark(padded: str, position: int, fence: str) -> re.Match[str] | None:
    if fence:  # only a line that holds its mark can close it
        if (mark := padded.find(fence, position)) < 0:
            return None
        position = max(position, padded.rfind("\n", position, mark))
    return _LANDMARK.search(padded, position)


def _stands_as_section(text: str, tag: str, end: int) -> bool:
    """False for a placeholder that happens to begin a line, as in `<name> is required`."""
    rest = text[end : text.find("\n", end) % (len(text) + 1)].rstrip()
    return not rest or rest.endswith(f"</{tag}>") or not rest[0].isspace()


def _underlined_line(text: str, underline: int) -> int | None:
    if not underline:
        return None
    title = text.rfind("\n", 0, underline - 1) + 1
    above = text[text.rfind("\n", 0, max(title - 1, 0)) + 1 : title]
    stands_alone = not title or not above.strip()
    return title if stands_alone and not _NOT_A_PARAGRAPH.match(text, title, underline) else None


def goes_on(piece: str, openings: Openings) -> bool:
    """True for a piece that was cut from a long section, and has no heading of its own."""
    return piece.startswith(openings) or bool(_GOES_ON.match(piece))


def nested_fences(text: str) -> list[int]:
    return [offset for kind, offset in _landmarks(text) if kind == "nested fence"]


def cut(
    text: str, earlier: Sequence[str] = (), *, at_steps: bool = False, openings: Openings = ()
) -> list[str]:
    """Pieces that join to `text`: the front matter, what precedes a heading, and each section.

    `earlier` is how a similar text was cut. It only saves time.
    """
    front = FRONT_MATTER.match(text)
    body = front.end() if front else 0
    recut = _recut(text, body, earlier, at_steps, openings)
    return recut or [*filter(None, [text[:body]]), *_cut_whole(text[body:], at_steps, openings)]


def _cut_whole(text: str, at_steps: bool, openings: Openings) -> list[str]:
    starts = [0]
    for kind, offset in _landmarks(text, openings):
        is_worth_it = (at_steps or kind == "opening") and offset - starts[-1] >= SHORTEST_PIECE
        # A task keeps its steps, since what follows them is the task's too.
        if kind == "step" and is_worth_it:
            is_worth_it = not _TASK_LINE.search(text, starts[-1], offset)
        if kind == "heading" or (is_worth_it and kind != "nested fence"):
            starts.append(offset)
    edges = list(dict.fromkeys([*starts, len(text)]))
    return [text[start:end] for start, end in pairwise(edges)]


def _recut(
    text: str, body: int, earlier: Sequence[str], at_steps: bool, openings: Openings
) -> list[str] | None:
    """Cuts the changed pieces and one on each side. None if the change reaches further."""
    first, start, last, end = 0, 0, len(earlier), len(text)
    while first < last and text.startswith(earlier[first], start):
        first, start = first + 1, start + len(earlier[first])
    while first < last and text.endswith(earlier[last - 1], start, end):
        last, end = last - 1, end - len(earlier[last - 1])
    if first:
        first, start = first - 1, start - len(earlier[first - 1])
    front = FRONT_MATTER.fullmatch(earlier[0]) if earlier else None
    if not earlier or start < body or body != (front.end() if front else 0):
        return None
    after = earlier[last : last + 1]
    middle = _cut_whole(text[start : end + sum(map(len, after))], at_steps, openings)
    if after and middle[-1:] != [*after]:
        return None
    return [*earlier[:first], *middle[: len(middle) - len(after)], *earlier[last:]]
