"""The part of a roadmap, and of its requirements, that belongs to one phase."""

import re
from collections.abc import Sequence

from tiebreak.documents.document import Document
from tiebreak.documents.section import Section
from tiebreak.documents.task_ids import key_of
from tiebreak.text.patterns import regex

_PHASE = regex(r"\bphase (\d{1,4}(?:\.\d{1,3})?)(?!\.?\d)", re.IGNORECASE)
_REQUIREMENT_ID = regex(r"\b[A-Z][A-Z0-9]+-\d+\b")
_DEFINED_ID = regex(r"^\s*[-*+] (?:\[.\] )?\W*([A-Z][A-Z0-9]+-\d+)\b", re.MULTILINE)


def parts_for_phase(phase: str, borrowed: Sequence[Document]) -> dict[str, tuple[Section, ...]]:
    """Sections under the phase's heading, and those that define a requirement cited there."""
    wanted = key_of("phase", phase)
    headed = {
        section
        for document in borrowed
        for section in document.sections
        # A heading is about the first phase that it names.
        if any(
            key_of("phase", found[1]) == wanted
            for found in map(_PHASE.search, section.titles)
            if found
        )
    }
    cited = {name for section in headed for name in _REQUIREMENT_ID.findall(section.text)}
    return {
        document.path: tuple(
            section
            for section in document.sections
            if section in headed or not cited.isdisjoint(_DEFINED_ID.findall(section.text))
        )
        for document in borrowed
    }
