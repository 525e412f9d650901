"""Has a model propose pairs that an inventory lacks, and keeps those that the report bears out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.markers import without_markers
from tiebreak.documents.quotes import spans_of
from tiebreak.documents.spans import Span
from tiebreak.features.tensions.flows.inventory import add_pairs
from tiebreak.features.tensions.parser import pairs as fields
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.papers import cited_in, papers_between, whole_name
from tiebreak.features.tensions.parser.passages import Unit, unit_holding
from tiebreak.features.tensions.parser.pointers import pointer_to
from tiebreak.features.tensions.rules.attribution import papers_at
from tiebreak.models.backends import Request
from tiebreak.models.fence import fenced_request
from tiebreak.models.schemas import object_of
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.document_edits import document_at
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.patterns import regex
from tiebreak.workspace.workspace import Workspace

MAX_CANDIDATES = 20
CAVEAT = "A model's proposals are not a complete scan: other pairs may be in tension."

_MAX_TOPIC, _MAX_FINDING = 200, 600
_MIN_QUOTE = 8  # characters
_WORD = regex(r"[^\W\d_]{3,}")
_SIGNALS = [signal for signal in fields.SIGNALS if signal != fields.SCHOLAR_FLAG]
_TEXT = {"type": "string"}
_PAIR = {
    **dict.fromkeys(("paper_a", "a_quote", "paper_b", "b_quote", fields.TOPIC), _TEXT),
    fields.BASIS: {"type": "array", "items": {"type": "string", "enum": _SIGNALS}},
    fields.ASSESSMENT: {"type": "string", "enum": list(fields.VALUES[fields.ASSESSMENT])},
}
SCHEMA = object_of({"pairs": {"type": "array", "items": object_of(_PAIR)}})

Said = Mapping[str, Any]


class Candidate(Struct, frozen=True):
    said: Said  # the model's own words
    fields: Mapping[str, str]  # as the pair would be written

    @property
    def couple(self) -> tuple[str, ...]:
        return tuple(sorted(self.fields[name].casefold() for name in fields.PAPERS))

    @property
    def lines(self) -> list[str]:
        own = self.fields
        sides = (f"{own[f'paper_{side}']}: “{own[f'{side}_finding']}”" for side in "ab")
        title = f"{own[fields.TOPIC]} ({own[fields.ASSESSMENT].replace('_', ' ')})"
        return [title, *sides, f"Compared because: {own[fields.BASIS]}"]


class Proposal(Struct, frozen=True):
    candidates: tuple[Candidate, ...]
    unfounded: int
    repeated: int
    left_over: int

    @property
    def summary(self) -> str:
        count = len(self.candidates)
        dropped = {
            "whose quotes the report does not give to those papers": self.unfounded,
            "whose papers are already paired": self.repeated,
            f"past the first {MAX_CANDIDATES}": self.left_over,
        }
        sentences = [f"Dropped {number} {why}." for why, number in dropped.items() if number]
        found = f"{count or 'No'} new pair{' was' if count <= 1 else 's were'} proposed."
        return " ".join([found, *sentences, CAVEAT])


def papers_of(document: Document, besides: fields.Pair | None = None) -> dict[str, str]:
    """By their case-folded names."""
    others = (pair for pair in document.collect(pairs) if pair is not besides)
    paired = (paper for pair in others for paper in pair.entry.papers if paper)
    own = (section for section in document.sections if not section.is_stored)
    cited = (each.paper for section in own for each in cited_in(section))
    return {paper.casefold(): paper for paper in (*cited, *paired)}


def request_for(document: Document) -> Request:
    """Raises `ActionError` if there is nothing to pair, so that no call is spent."""
    papers = papers_of(document)
    if len(papers) < 2:
        raise ActionError(
            f"{document.path} cites fewer than two papers, as [@key], <!--ref:key--> or "
            "Author (2024), so there is nothing to pair."
        )
    return fenced_request(
        "tensions/pairing_system.txt",
        "tensions/pairing_prompt.txt",
        SCHEMA,
        most=MAX_CANDIDATES,
        text="".join(_without_inventories(document)),
        papers=papers.values(),
        paired=dict.fromkeys(" and ".join(pair.entry.papers) for pair in document.collect(pairs)),
    )


def checked(answer: Sequence[Said], document: Document) -> Proposal:
    papers, seen = papers_of(document), {pair.entry.couple for pair in document.collect(pairs)}
    founded = [each for said in answer if (each := _candidate(said, document, papers))]
    new = []
    for candidate in founded:
        if candidate.couple not in seen:
            seen.add(candidate.couple)
            new.append(candidate)
    kept = tuple(new[:MAX_CANDIDATES])
    return Proposal(kept, len(answer) - len(founded), len(founded) - len(new), len(new) - len(kept))


def add_candidates(workspace: Workspace, path: str, chosen: Sequence[Candidate]) -> Outcome:
    """They are checked again, as the report may have changed while the scholar chose."""
    still = checked([each.said for each in chosen], document_at(workspace, path)).candidates
    if not still:
        raise ActionError("The report has changed: the pair is listed, or its quotes are gone.")
    return add_pairs(workspace, path, [each.fields for each in still])


def _without_inventories(document: Document) -> Iterator[str]:
    for section in document.sections:
        if section.is_stored:
            continue  # it quotes other files
        text, done = without_markers(section), 0
        for inventory in inventories(section):
            yield text[done : inventory.span[0]]
            done = inventory.span[1]
        yield text[done:]


def _candidate(said: Said, document: Document, papers: Mapping[str, str]) -> Candidate | None:
    is_tension = said[fields.ASSESSMENT] in fields.TENSIONS
    own = {
        fields.BASIS: "; ".join(dict.fromkeys(said[fields.BASIS])),
        fields.TOPIC: shortened(one_line(said[fields.TOPIC]), _MAX_TOPIC),
        fields.ASSESSMENT: said[fields.ASSESSMENT],
        fields.STATUS: fields.UNRESOLVED if is_tension else fields.NOT_APPLICABLE,
    }
    for side in "ab":
        paper = papers.get(fields.as_paper(said[f"paper_{side}"]).casefold())
        found = _grounds(said[f"{side}_quote"], paper, document, papers) if paper else None
        if paper is None or found is None:
            return None
        own[f"paper_{side}"] = paper
        own[f"{side}_finding"] = shortened(found[0].words, _MAX_FINDING)
        own[f"{side}_evidence_pointer"] = pointer_to(found[1], document)
    return Candidate(said, own) if all(own.values()) and own["paper_a"] != own["paper_b"] else None


def _grounds(
    quote: str, paper: str, document: Document, papers: Mapping[str, str]
) -> tuple[Span, Unit] | None:
    """The quote, where the report says it of that paper."""
    for section in document.sections if len(quote.strip()) >= _MIN_QUOTE else ():
        for span in spans_of(quote, section):
            unit = unit_holding(section, span.start)
            sentences = " ".join(each.text for each in span.statements)
            named = papers_at(document, document.locate(section, span.start, span.end))
            is_its = paper.casefold() in map(str.casefold, named)
            first = span.statements[0].start if span.statements else span.start
            cites = papers_between(section, first, max(span.end, first + len(sentences)))
            is_called = not cites and _is_called(paper, sentences, papers)
            if unit and (is_its or is_called or whole_name(paper).search(sentences)):
                return span, unit
    return None


def _is_called(paper: str, text: str, papers: Mapping[str, str]) -> bool:
    """Reports call a paper by a word of its key that no other has: `OTTO` for `lee2023_otto`."""
    others = {word for each in papers if each != paper.casefold() for word in _WORD.findall(each)}
    own = {*_WORD.findall(paper.casefold())} - others
    return any(re.search(rf"\b{' ?'.join(word)}\b", text, re.IGNORECASE) for word in own)
