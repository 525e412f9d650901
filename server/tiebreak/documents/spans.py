"""Words in a section, wherever the section has moved to."""

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import Role
from tiebreak.documents.section import Section, Statement, tidy
from tiebreak.findings import Location


class Span(Struct, frozen=True):
    section: Section
    start: int
    end: int

    @property
    def statements(self) -> list[Statement]:
        return [
            statement
            for statement in self.section.statements
            if statement.start < self.end and self.start < statement.start + len(statement.text)
        ]

    @property
    def sentence(self) -> str:
        """The whole of the statements that it lies in, else of its table or its lines."""
        if statements := self.statements:
            return " ".join(statement.written for statement in statements)
        for listing in self.section.listings:
            if listing.columns and listing.block.start <= self.start < listing.block.end:
                return tidy(self._text[listing.block.start : listing.block.end])
        start = self._text.rfind("\n", 0, self.start) + 1
        return tidy(self._text[start : self.end] + self._text[self.end :].partition("\n")[0])

    @property
    def role(self) -> Role:
        return next((statement.role for statement in self.statements), self.section.role)

    @property
    def written(self) -> str:
        """As it is typed, but for the marks of emphasis and code."""
        return tidy(self.section.text[self.start : self.end].replace("*", "").replace("`", ""))

    @property
    def words(self) -> str:
        """As it is shown to a reader."""
        return tidy(self._text[self.start : self.end])

    @property
    def _text(self) -> str:
        return self.section.text if self.section.is_front_matter else self.section.parsed.visible

    def at(self, document: Document) -> Location:
        return document.locate(self.section, self.start, self.end)

    def overlaps(self, other: "Span") -> bool:
        return self.section is other.section and self.start < other.end and other.start < self.end


def locate(dossier: Dossier, span: Span) -> Location:
    return dossier.by_path[span.section.path].locate(span.section, span.start, span.end)
