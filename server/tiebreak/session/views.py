"""What an editor shows, as plain data. `Views` in `engine/feature.py` says who gives which."""

from typing import Literal, NamedTuple
from urllib.parse import quote

from msgspec import Struct

from tiebreak.findings import Edit, Finding, Location, Severity
from tiebreak.session.project import Project
from tiebreak.text.escaping import escape_markdown, shortened

TYPED = ""  # as an offer's last argument: text that an editor may ask its user for
_MAX_QUOTE = 600


class Offer(Struct, frozen=True):
    title: str
    action: str = ""  # an editor command, without `tiebreak.`; a lens with none is only a label
    arguments: tuple[object, ...] = ()  # JSON
    path: str = ""  # the document that the command is given in, if not the one that offers it

    # For a code action:
    edits: tuple[Edit, ...] = ()  # made before the command runs
    doubtful: tuple[Edit, ...] = ()  # offered with them, where the editor shows a preview
    side: tuple[Finding, int] | None = None  # the finding that it answers, and which of its places
    rank: int | None = None  # in place of its module's `RANK`
    is_preferred: bool = False
    is_on_whole: bool = False  # about the whole file or dossier, so no quick fix


class Card(NamedTuple):
    at: Location
    markdown: str  # whatever comes from a document goes through `words`


CompletionKind = Literal["EnumMember", "Field", "Reference", "Snippet", "Struct", "Value"]


class Completion(Struct, frozen=True):
    label: str
    kind: CompletionKind
    detail: str
    rank: int  # lowest first
    text: str
    before: int  # how many characters the text replaces, on each side of the cursor
    after: int = 0
    snippet_for: str = ""  # if the text is a snippet: what the replaced characters are matched with


class Symbol(NamedTuple):
    name: str
    detail: str
    kind: Literal["Array", "Object"]
    whole: Location
    name_at: Location  # within `whole`
    children: tuple["Symbol", ...] = ()


class Row(Struct, frozen=True):
    """One line of the Conflicts view. Its texts are plain."""

    kind: str
    label: str
    description: str
    tooltip: str
    at: Location
    offers: tuple[Offer, ...] = ()
    severity: Severity | None = None
    is_waiting: bool = False  # for a person
    children: tuple["Row", ...] = ()


class Group(NamedTuple):
    kind: str
    label: str
    rows: list[Row]


def words(text: str) -> str:
    return escape_markdown(shortened(text, _MAX_QUOTE))


def link(project: Project, label: str, at: Location) -> str:
    address = quote(project.uri_of(at.path), safe="%/:")
    return f"[{words(label)}]({address}#L{at.line})"


def place(project: Project, at: Location) -> dict[str, object]:
    """As the editor counts it, for an offer's arguments."""
    return {"uri": project.uri_of(at.path), "range": project.ruler(at.path).plain_range(at)}
