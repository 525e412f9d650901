"""Markers that say "this is no fault". One in a code fence is only an example."""

import json
import re

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.markers import Key, Marker, markers_in
from tiebreak.documents.section import Section
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex

KIND = "dismissed"
_REASON = regex(r'(?<=\swhy=)["“](.*)["”](?=\s*-->)', re.DOTALL)


class Dismissal(Struct, frozen=True, eq=False):
    section: Section
    key: Key
    why: str
    span: tuple[int, int]
    rule: str = ""  # of a finding that is no conflict
    line: str = ""  # the words of the one statement that it covers


@derived
def dismissals_in(section: Section) -> tuple[Dismissal, ...]:
    return tuple(
        Dismissal(
            section, marker.key, said("why", ""), (start, end), said("rule", ""), said("line", "")
        )
        for start, end in section.parsed.comments
        for marker in _read(section.text[start:end])
        for said in [marker.attributes.get]
    )


def _read(comment: str) -> list[Marker]:
    """A reason that was typed into its place may have quotes, backslashes or line breaks."""
    return list(markers_in(comment, KIND)) or list(
        markers_in(_REASON.sub(lambda found: json.dumps(one_line(found[1])), comment, 1), KIND)
    )
