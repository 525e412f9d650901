"""A dossier as the excerpts that can be sent to a model: whole lines, as they are written."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from tiebreak.documents.document import Document, is_tiebreaker_section
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import without_markers
from tiebreak.documents.seal import is_as_sealed
from tiebreak.documents.section import Form, Section, Statement
from tiebreak.text.patterns import regex

_MARKER = regex(r"\s*<!--\s*tiebreak:.*-->\s*", re.IGNORECASE)
_TICK = regex(r"(?<=\[)[xX](?=\] )")


class Excerpt(Struct, eq=False):
    """A line, or the lines over which a sentence is wrapped."""

    section: Section
    line: int
    text: str
    # What it cannot be understood without: its headings, its lead-in, its table's header.
    context: tuple["Excerpt", ...] = ()
    opening: Statement | None = None  # the first that starts in it

    @property
    def path(self) -> str:
        return self.section.path

    @property
    def size(self) -> int:
        return self.text.count("\n") + 1

    @property
    def end_line(self) -> int:
        return self.line + self.size - 1

    @property
    def wording(self) -> str:
        """What stays the same when it is wrapped anew, or its task is ticked."""
        return " ".join(_TICK.sub(" ", self.text).split())


def files_of(excerpts: Iterable[Excerpt]) -> list[str]:
    return sorted({excerpt.path for excerpt in excerpts})


def excerpts_of(dossier: Dossier) -> list[Excerpt]:
    """In order. Verdicts, markers and our own syntheses are left out: they only quote the rest."""
    own = set(dossier.sections)
    documents = (each for each in dossier.documents if not is_as_sealed(each.source.text))
    return [e for document in documents for e in excerpts_in(document) if e.section in own]


def excerpts_in(document: Document) -> Iterator[Excerpt]:
    headings: list[tuple[int, Excerpt]] = []
    for section in document.sections:
        if is_tiebreaker_section(section):
            continue
        by_line = _by_line(section, document.first_line_of[section])
        excerpts = list(dict.fromkeys(by_line.values()))
        if section.heading:
            headings = [each for each in headings if each[0] < section.heading.level]
        above = tuple(excerpt for _, excerpt in headings)
        if section.heading and excerpts:
            headings.append((section.heading.level, excerpts[0]))
        for excerpt in excerpts:
            excerpt.context = (*above, excerpts[0]) if section.heading else above
        for statement in section.statements:
            leads = (section.line_and_column(offset)[0] for offset in _leads(statement))
            if own := by_line.get(_lines(statement)[0]):
                own.opening = own.opening or statement
                if statement.opens_block:
                    own.context += tuple(by_line[line] for line in leads if line in by_line)
        yield from excerpts


def with_context(excerpts: Iterable[Excerpt]) -> list[Excerpt]:
    wanted = dict.fromkeys(each for excerpt in excerpts for each in (*excerpt.context, excerpt))
    return sorted(wanted, key=lambda excerpt: (excerpt.path, excerpt.line))


def as_text(excerpts: Iterable[Excerpt]) -> str:
    """Under their files and headings. A blank line stands where lines are blank or left out."""
    lines = []
    for path, own in groupby(with_context(excerpts), lambda excerpt: excerpt.path):
        lines += ["", f"=== FILE {path} ==="]
        end = 0
        for excerpt in own:
            lines += ["", excerpt.text] if excerpt.line > end + 1 else [excerpt.text]
            end = excerpt.end_line
    return "\n".join(lines[1:])


def _by_line(section: Section, first: int) -> dict[int, Excerpt]:
    wrapped = {line for statement in section.statements for line in _lines(statement)[1:]}
    found: dict[int, Excerpt] = {}
    for index, text in enumerate(without_markers(section).split("\n")):
        if not text.strip() or _MARKER.fullmatch(text):
            continue
        if index in wrapped and index - 1 in found:
            found[index] = found[index - 1]
            found[index].text += f"\n{text}"
        else:
            found[index] = Excerpt(section, first + index, text)
    return found


def _lines(statement: Statement) -> range:
    ends = statement.start, statement.start + len(statement.text.rstrip())
    first, last = (statement.section.line_and_column(offset)[0] for offset in ends)
    return range(first, last + 1)


def _leads(statement: Statement) -> Iterator[int]:
    yield from (above.start for above in statement.ancestors())
    if statement.form is Form.ROW and statement.listing:
        yield statement.listing.block.start
