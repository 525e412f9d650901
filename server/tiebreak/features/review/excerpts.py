"""A dossier as the excerpts that can be sent to a model: whole lines, as they are written."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import without_markers
from tiebreak.documents.section import Form, Section, Statement
from tiebreak.engine.registry import only_quotes
from tiebreak.text.patterns import regex

EDITED, GAP = "[edited] ", "[…] "  # before a line of a prompt
BACKGROUND = "=== BACKGROUND FILE"

_MARKER = regex(r"\s*<!--\s*tiebreak:.*-->\s*", re.IGNORECASE)
_INDENT = regex(r"\A[ \t]*")
_TICK = regex(r"(?<=\[)[xX](?=\] )")


class Line(NamedTuple):
    """A line, or the lines over which a sentence is wrapped."""

    section: Section
    offset: int  # in lines, from the start of the section
    text: str
    wording: str  # what stays the same when it is wrapped anew, or its task is ticked
    indent: str = ""  # in code, where it has a meaning

    @property
    def content(self) -> str:
        return self.indent + self.wording

    @property
    def size(self) -> int:
        return self.text.count("\n") + 1


class Excerpt:
    """A line at its place in a file."""

    def __init__(self, content: Line, line: int) -> None:
        self.content = content
        self.section = content.section
        self.path = content.section.path
        self.text = content.text
        self.wording = content.wording
        self.size = content.size
        self.line = line
        self.end_line = line + self.size - 1
        # What it cannot be understood without: its headings, its lead-in, its table's header.
        self.context: tuple[Excerpt, ...] = ()
        self.opening: Statement | None = None  # the first that starts in it


def files_of(excerpts: Iterable[Excerpt]) -> list[str]:
    return sorted({excerpt.path for excerpt in excerpts})


def size_of(excerpts: Iterable[Excerpt | Line]) -> int:
    return sum(each.size for each in excerpts)


def sections_to_read(dossier: Dossier) -> list[Section]:
    """Our own syntheses are left out: they only quote the rest."""
    sealed = {each.path for each in dossier.documents if only_quotes(each)}
    return [section for section in dossier.sections if section.path not in sealed]


def excerpts_of(dossier: Dossier) -> list[Excerpt]:
    wanted = set(sections_to_read(dossier))
    return [e for each in dossier.documents for e in excerpts_in(each) if e.section in wanted]


def excerpts_in(document: Document) -> Iterator[Excerpt]:
    headings: list[tuple[int, Excerpt]] = []
    for section in document.sections:
        first = document.first_line_of[section]
        excerpts = [Excerpt(line, first + line.offset) for line in lines_in(section)]
        if not excerpts:
            continue
        by_line = {n - first: e for e in excerpts for n in range(e.line, e.end_line + 1)}
        if section.heading:
            headings = [each for each in headings if each[0] < section.heading.level]
            headings.append((section.heading.level, excerpts[0]))
        for excerpt in excerpts:
            excerpt.context = tuple(heading for _, heading in headings)
        for statement in section.statements:
            leads = (section.line_and_column(offset)[0] for offset in _leads(statement))
            if own := by_line.get(_lines(statement)[0]):
                own.opening = own.opening or statement
                if statement.opens_block:
                    own.context += tuple(by_line[line] for line in leads if line in by_line)
        yield from excerpts


@derived
def lines_in(section: Section) -> tuple[Line, ...]:
    """Without blank lines, markers and verdicts."""
    if section.is_stored:
        return ()
    wrapped = {line for statement in section.statements for line in _lines(statement)[1:]}
    code = {_lines(each)[0] for each in section.statements if each.form is Form.CODE}
    texts: dict[int, str] = {}
    start = None
    for index, text in enumerate(without_markers(section).split("\n")):
        if not text.strip() or _MARKER.fullmatch(text):
            start = None
        elif index in wrapped and start is not None:
            texts[start] += f"\n{text}"
        else:
            start, texts[index] = index, text
    return tuple(
        Line(
            section,
            index,
            text,
            " ".join(_TICK.sub(" ", text).split()),
            _INDENT.findall(text)[0] * (index in code),
        )
        for index, text in texts.items()
    )


def with_context(excerpts: Iterable[Excerpt]) -> list[Excerpt]:
    wanted = dict.fromkeys(each for excerpt in excerpts for each in (*excerpt.context, excerpt))
    return sorted(wanted, key=lambda excerpt: (excerpt.path, excerpt.line))


def as_text(
    excerpts: Iterable[Excerpt],
    among: Sequence[Excerpt] = (),
    edited: Collection[Excerpt] = (),
    background: Collection[str] = (),
) -> str:
    """Under their files and headings. Given what they are `among`, the gaps are marked."""
    shown = sorted(with_context(excerpts), key=lambda excerpt: excerpt.path in background)
    held = set(shown)
    after_a_gap = {b for a, b in pairwise(among) if a not in held and a.path == b.path}
    lines = []
    for path, own in groupby(shown, lambda excerpt: excerpt.path):
        lines += ["", f"{BACKGROUND if path in background else '=== FILE'} {path} ==="]
        end = 0
        for excerpt in own:
            text = GAP * (excerpt in after_a_gap) + EDITED * (excerpt in edited) + excerpt.text
            lines += ["", text] if excerpt.line > end + 1 else [text]
            end = excerpt.end_line
    return "\n".join(lines[1:])


def _lines(statement: Statement) -> range:
    ends = statement.start, statement.start + len(statement.text.rstrip())
    first, last = (statement.section.line_and_column(offset)[0] for offset in ends)
    return range(first, last + 1)


def _leads(statement: Statement) -> Iterator[int]:
    yield from (above.start for above in statement.ancestors())
    if statement.form is Form.ROW and statement.listing:
        yield statement.listing.block.start
