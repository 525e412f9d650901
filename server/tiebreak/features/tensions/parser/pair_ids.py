"""The id for a new pair."""

from collections.abc import Iterator
from itertools import count

from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.inventories import pairs
from tiebreak.features.tensions.parser.papers import whole_name
from tiebreak.text.patterns import regex

_NUMBERED = regex(r"(.*?)(\d{1,9})")


def free_ids(document: Document) -> Iterator[str]:
    """In the style of the last pair's. An id that the prose or a broken pair holds is not free."""
    ids = [f for pair in document.collect(pairs) if (f := _NUMBERED.fullmatch(pair.entry.id))]
    prefix, width = (ids[-1][1], len(ids[-1][2])) if ids else ("CP-", 3)
    highest = max((int(each[2]) for each in ids if each[1] == prefix), default=0)
    text = document.source.text
    for number in count(highest + 1):
        name = f"{prefix}{number:0{width}}"
        if name.isdigit() or name not in text or not whole_name(name).search(text):
            yield name
