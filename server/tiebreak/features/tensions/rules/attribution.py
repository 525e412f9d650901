"""Two papers that report different results are no fault of the report that cites them."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import takewhile
from operator import attrgetter

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Statement
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.papers import cited_in, papers_between, whole_name
from tiebreak.features.tensions.parser.passages import PARAGRAPH, heading_of, top_of, unit_holding
from tiebreak.findings import Finding, Location

_start = attrgetter("start")


def is_between_papers(finding: Finding, dossier: Dossier) -> bool:
    """True for a conflict each of whose sides is some paper's, and not all the same one's."""
    if not finding.rule.startswith("conflict/"):
        return False
    sides: Sequence[Sequence[Location]] = [[at] for at in finding.locations]
    if finding.conflict:
        sides = [[each.at for each in side.passages] for side in finding.conflict.positions]
    attributed: list[set[frozenset[str]]] = []
    for side in sides:
        attributed.append(set())
        for at in side:
            papers = papers_at(dossier.by_path[at.path], at) if at.path in dossier.by_path else ()
            if not papers:
                return False
            attributed[-1].add(frozenset(paper.casefold() for paper in papers))
    # One paper, alone, reported in two ways: that is the report's own slip.
    alone = [papers for side in attributed for papers in side if len(papers) == 1]
    return len(sides) > 1 and len(alone) == len(set(alone))


def papers_at(document: Document, at: Location) -> set[str]:
    """Those of its sentence, else of the nearest text above it that names any."""
    section = document.section_at(at.line)
    paired = _paired_in(document)
    if section is None:
        return set()
    top = top_of(document, section)
    if not (paired or cited_in(section) or cited_in(top)):
        return set()
    offset = section.line_starts[at.line - document.first_line_of[section]] + at.column - 1
    begun = section.statements[: bisect_right(section.statements, offset, key=_start)]
    if not begun:
        return set()
    here = begun[-1]
    unit = unit_holding(section, here.start)
    opening = unit.span[0] if unit and unit.kind == PARAGRAPH else here.block.start
    earlier = takewhile(lambda each: each is here or each.start >= opening, reversed(begun))
    spans = [_span(each) for each in (*earlier, *here.ancestors())]
    if here.cells:  # a table with a column for each paper
        spans.insert(1, (here.listing.block.start, here.start) if here.listing else spans[0])
    places = [(section, span) for span in spans]
    if heading := heading_of(top):
        places.append((top, heading.span))
    for holder, (start, end) in places:
        text = holder.text[start:end]
        named = {paper for paper in paired if paper in text and whole_name(paper).search(text)}
        if papers := named | papers_between(holder, start, end):
            return papers
    return set()


@derived
def _paired_in(document: Document) -> set[str]:
    return {paper for pair in document.collect(pairs) for paper in pair.entry.papers if paper}


def _span(statement: Statement) -> tuple[int, int]:
    """Up to the next sentence, since a citation may be a comment after the full stop."""
    text, statements = statement.section.text, statement.section.statements
    after = bisect_right(statements, statement.start, key=_start)
    gap = text.find("\n\n", statement.block.end - 1) % (len(text) + 1)
    return statement.start, min([gap, *map(_start, statements[after : after + 1])])
