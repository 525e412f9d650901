"""What every claim has: a statement, and the words in it that make the claim."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.section import Statement, tidy


class Claim(Struct, eq=False):
    """Compared by identity: a claim is the same object for as long as its section is unchanged."""

    statement: Statement
    start: int  # in the statement's text
    end: int

    @property
    def written(self) -> str:
        return tidy(self.statement.text[self.start : self.end])

    @property
    def path(self) -> str:
        return self.statement.section.path

    @property
    def before(self) -> str:
        return self.statement.text[: self.start]

    @property
    def after(self) -> str:
        return self.statement.text[self.end :]

    def overlaps(self, other: "Claim") -> bool:
        """For two claims in one statement."""
        return self.start < other.end and other.start < self.end

    def moved_to(self, statement: Statement) -> Self:
        """The same claim, in the statement that succeeds its own."""
        return replace(self, statement=statement)
