"""One module a kind of hover. Each has `cards(spot)`, and is found by being here."""

from typing import NamedTuple
from urllib.parse import quote

from tiebreak.findings import Location
from tiebreak.session.project import Project
from tiebreak.text.escaping import escape_markdown, shortened

_MAX_QUOTE = 600


class Card(NamedTuple):
    at: Location
    markdown: str  # whatever comes from a document goes through `words`


def words(text: str) -> str:
    return escape_markdown(shortened(text, _MAX_QUOTE))


def link(project: Project, label: str, at: Location) -> str:
    address = quote(project.uri_of(at.path), safe="%/:")
    return f"[{words(label)}]({address}#L{at.line})"
