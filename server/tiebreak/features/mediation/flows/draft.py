"""A conclusion's text while it is being written: each change gives a new draft."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.spans import Span
from tiebreak.engine.registry import read_document
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.blanks import end_of, headed, inserted, level_of, title_of
from tiebreak.features.mediation.parser.brief import Brief
from tiebreak.features.mediation.parser.conclusion import Conclusion, conclusion_in
from tiebreak.features.mediation.parser.lines import Line
from tiebreak.features.mediation.parser.outline import REVISED, Part
from tiebreak.features.mediation.rules.case import Case
from tiebreak.features.mediation.rules.gate import Gate, gate_of
from tiebreak.findings import Edit, Location, apply_edits
from tiebreak.text.patterns import regex

_UNDERLINE = regex(r" {0,3}(?:=+|-+)\s*")


class Draft(Struct, frozen=True, dict=True):
    document: Document
    brief: Brief | None
    marks_changes: bool = False

    @cached_property
    def conclusion(self) -> Conclusion:
        found = conclusion_in(self.document)
        assert found
        return found

    @cached_property
    def case(self) -> Case:
        return Case(self.document, self.conclusion, self.brief)

    @property
    def gate(self) -> Gate:
        return gate_of(self.case, self.conclusion)

    @property
    def text(self) -> str:
        return self.document.source.text

    def edited(self, edits: Iterable[Edit]) -> "Draft":
        text = apply_edits(self.document.source, edits)
        return Draft(read_document(self.document.path, text), self.brief, self.marks_changes)

    def with_part(self, part: Part, body: str) -> "Draft":
        """A part that is missing is added in its place."""
        conclusion = self.conclusion
        if part in conclusion.parts:
            return self._with_body(conclusion.parts[part].heading, self._last_line(part), body)
        title = self.marked(title_of(part, conclusion.is_express))
        text = headed(level_of(conclusion), title, body.strip())
        return self.edited([inserted(conclusion, part, text)])

    def with_question(self, index: int, body: str) -> "Draft":
        own, *following = questions_in(self.conclusion)[index : index + 2]
        last = self._last_line(Part.ANALYSIS)
        if following:
            last = self.conclusion.at(following[0].heading.span).line - 1
            while self.document.source.lines[last - 1].strip() in ("", "---"):
                last -= 1
        return self._with_body(own.heading, last, body)

    def marked(self, title: str) -> str:
        return f"{title} {REVISED}" if self.marks_changes else title

    def mark_on(self, heading: Line) -> Sequence[Edit]:
        if not self.marks_changes or REVISED in heading.text.upper():
            return ()
        end = Span(heading.span.section, heading.span.end, heading.span.end)
        return (Edit(self.conclusion.at(end), f" {REVISED}"),)

    def said_in(self, *parts: Part) -> str:
        lines = (line for part in parts for line in self.conclusion.lines(part))
        return "\n".join(" | ".join(c.words for c in x.cells) or x.text for x in lines)

    def _last_line(self, part: Part) -> int:
        return self.conclusion.at(end_of(self.conclusion.parts[part].sections[-1])).line

    def _with_body(self, heading: Line, last: int, body: str) -> "Draft":
        lines, first = self.document.source.lines, self.conclusion.at(heading.span).line
        first += first < last and bool(_UNDERLINE.fullmatch(lines[first]))
        start, end = (len(lines[number - 1]) + 1 for number in (first, last))
        edit = Edit(Location(self.document.path, first, start, last, end), f"\n\n{body.strip()}")
        return self.edited([*self.mark_on(heading), edit])
