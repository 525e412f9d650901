"""The edits that write a decision into a record. Only placeholders and the status are replaced."""

import re
from collections.abc import Iterator, Mapping

from tiebreak.documents.labelled import Field
from tiebreak.features.decisions.parser.record import Record, as_read, place_in
from tiebreak.findings import Edit
from tiebreak.text.escaping import escape_markdown
from tiebreak.text.patterns import regex

UNKNOWN = "[to be filled in]"
_STATUS_WORD = regex(r"[^\W\d_]+(?: (?:progress|review|decision|discussion))?", re.IGNORECASE)


def resolving_edits(record: Record, choice: str, values: Mapping[str, str]) -> list[Edit]:
    """`values` are by label. An empty one leaves what the author has filled in."""
    edits = [
        Edit(box.mark, " " if box.is_ticked else "x")
        for box in record.boxes
        if box.is_ticked != (box.choice == choice)
    ]
    edits += _status(record)
    missing = []
    for label, value in values.items():
        if part := record.part(label.lower()):
            edits += _filled_in(record, part, label, value)
        elif value or (label != "Decision" or not record.written):
            missing.append(f"**{label}**: {escape_markdown(value) or UNKNOWN}")
    if missing:
        end, opening = record.resolution_end, "\n\n"
        if end is None:
            end = len(record.document.source.text.rstrip())
            # A heading would hide the fields that the record has elsewhere.
            opening += "" if record.resolution else "## Resolution\n\n"
        edits.append(Edit(place_in(record.document, end, end), opening + "\n".join(missing)))
    return edits


def _status(record: Record) -> Iterator[Edit]:
    status, document = record.status, record.document
    if status is None:
        lines = document.source.lines[: record.title_at.end_line]
        end = len("\n".join(lines)) if record.title_at.quote else 0
        text = "\n\n**Status**: Resolved" if end else "**Status**: Resolved\n\n"
        yield Edit(place_in(document, end, end), text)
    elif not record.says_resolved:
        word = _STATUS_WORD.search(document.source.text, status.start, status.end)
        start, end = word.span() if word else (status.start, status.end)
        yield Edit(place_in(document, start, end), "Resolved" if start < end else " Resolved")


def _filled_in(record: Record, part: Field, label: str, value: str) -> Iterator[Edit]:
    at = record.place_of(part)
    is_blank = part.is_blank_in(record.document.source.text)
    if not is_blank and as_read(value) in ("", part.value):
        return
    text = escape_markdown(value) or UNKNOWN
    if not is_blank:
        text += f"\n**Earlier {label.lower()}**: {at.quote}".rstrip()
    yield Edit(at, text if at.quote else f" {text}")
