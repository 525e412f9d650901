"""Where a plan names a record. In many plans `CON-001` is a constraint of their own instead."""

import re

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section
from tiebreak.findings import Location
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex

ID = regex(r"(?<![\w-])CON-(\d{1,9})(?!\w)")
_LINK = regex(r"[^\[\]\n]*\]\(([^()\s]*CON-\d+[^()\s/]*\.md)[^()\n]*\)", re.IGNORECASE)
_OPENS_A_LINE = regex(r"[ \t>|#*_`\[+-]*(?:\d+[.)] +)?[*_`]*")
_THEN_DEFINES = regex(r"[*_`\]]* *(?:\([^()\n]*\)[*_]* *)?(?:[:|—–]|- |\.? *$)", re.MULTILINE)


class Citation(Struct, frozen=True, eq=False):
    section: Section
    span: tuple[int, int]
    number: int
    link: str  # to a record's file, as written
    is_definition: bool

    def place(self, dossier: Dossier) -> Location:
        return dossier.by_path[self.section.path].locate(self.section, *self.span)


def citations_of(dossier: Dossier) -> list[Citation]:
    found = dossier.collect(ids_in)
    defined = {each.number for each in found if each.is_definition}
    return [each for each in found if each.link or each.number not in defined]


def has_own_ids(dossier: Dossier) -> bool:
    return any(each.is_definition for each in dossier.collect(ids_in))


@derived
def ids_in(section: Section) -> tuple[Citation, ...]:
    if "CON-" not in section.text:
        return ()
    blocks = (each for block in section.parsed.blocks for each in block.walk())
    fences = [range(block.start, block.end) for block in blocks if block.shape is Shape.CODE]
    found = ID.finditer(section.parsed.visible)
    return tuple(
        _read(section, each) for each in found if all(each.start() not in f for f in fences)
    )


def _read(section: Section, found: re.Match[str]) -> Citation:
    text, (start, end) = section.text, found.span()
    link = _LINK.match(text, end)
    opens = _OPENS_A_LINE.fullmatch(text, text.rfind("\n", 0, start) + 1, start)
    is_set_off = text.endswith(("# ", "**"), 0, start) or _THEN_DEFINES.match(text, end)
    is_definition = bool(opens and is_set_off and not link)
    return Citation(section, (start, end), int(found[1]), link[1] if link else "", is_definition)
