"""Finds quoted words in a section, whatever their case, spacing and emphasis."""

from collections.abc import Iterator
from functools import lru_cache

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

_IGNORED = r"\s*_`~\\|#\"'"
_KEPT = regex(f"[^{_IGNORED}]")
_DROPPED = regex(f"[{_IGNORED}]+")
_OPENING = regex(r"\s*(?:(?:[-+>*]|\d+[.)]|\[[ xX]\])\s+)*")
_DASHES = str.maketrans("–—İ", "--i")  # İ is the one letter that grows in lower case
# Scripts without spaces, from U+2E80 on, have no word boundary to respect.
_INSIDE_A_WORD = regex(r"(?<=[^\W_])(?=[^\W_])(?![\u2e80-\uffff])(?<![\u2e80-\uffff])")
_INSIDE_A_NUMBER = regex(r"(?<=\d[.,])(?=\d)|(?<=\d)(?=[.,]\d)")


def spans_of(quote: str, section: Section) -> Iterator[Span]:
    """Whole words only: `5 seconds` is not in `15 seconds`. Comments and verdicts do not count."""
    wanted, seen = essence(quote), set()
    for text, squeezed in _readings(section) if wanted else ():
        at = squeezed.find(wanted)
        offsets = [kept.start() for kept in _KEPT.finditer(text)] if at >= 0 else []
        while at >= 0:
            span = Span(section, offsets[at], offsets[at + len(wanted) - 1] + 1)
            is_whole = _is_edge(text, span.start) and _is_edge(text, span.end)
            if is_whole and span not in seen and span.words:
                seen.add(span)
                yield _with_its_backticks(span)
            at = squeezed.find(wanted, at + 1)


@lru_cache(maxsize=2048)
def essence(quote: str) -> str:
    """What two spellings of one quote share."""
    return _squeezed(_OPENING.sub("", plain(quote), count=1)).strip(".,;:…")


@derived
def _readings(section: Section) -> tuple[tuple[str, str], ...]:
    """As it is written, and as it is read: a quote may keep a link's address or leave it out."""
    texts = () if section.is_stored else (plain(section.text), section.parsed.visible)
    return tuple((text, _squeezed(text)) for text in texts)


def _squeezed(text: str) -> str:
    return _DROPPED.sub("", text).translate(_DASHES).lower()


def _with_its_backticks(span: Span) -> Span:
    """A quote that opens or closes with code is shown with both of the code's marks."""
    text, start, end = span.section.text, span.start, span.end
    if (
        text[start - 1 : start] == "`"
        and text.count("`", text.rfind("\n", 0, start) + 1, start) % 2
    ):
        start -= "`" in text[start:end]
    if text[end : end + 1] == "`" and text.count("`", start, end) % 2:
        end += 1
    return Span(span.section, start, end)


def _is_edge(text: str, offset: int) -> bool:
    return not (_INSIDE_A_WORD.match(text, offset) or _INSIDE_A_NUMBER.match(text, offset))
