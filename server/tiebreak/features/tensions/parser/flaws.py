"""What is wrong with a text, and how to mend it, before it is known where that text lies."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.section import Section
from tiebreak.features.tensions.parser.yaml_blocks import with_marks
from tiebreak.findings import Edit, Location, Severity
from tiebreak.language.mentions import Offsets

Change = tuple[Offsets, str]


class Remedy(NamedTuple):
    title: str
    changes: Sequence[Change]
    safe: bool = False


class Flaw(NamedTuple):
    message: str
    span: Offsets
    remedy: Remedy | None = None
    severity: Severity | None = None


class Origin(Struct, eq=False):
    """The place from which the offsets of a flaw or a change count."""

    section: Section
    offset: int

    def place(self, document: Document, span: Offsets) -> Location:
        return document.locate(self.section, self.offset + span[0], self.offset + span[1])

    def edit(self, document: Document, change: Change) -> Edit:
        span, text = change
        return Edit(
            self.place(document, span), with_marks(self.section, self.offset + span[0], text)
        )
