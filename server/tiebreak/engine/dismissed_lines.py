"""Dismissals of one line: one that an edit left behind, or that holds a value that lost.

Such a key has the line's own value, and then the one that it was held against.
"""

from tiebreak.documents.dismissals import Dismissal, dismissals_in
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.marker_places import is_beside
from tiebreak.documents.quotes import essence
from tiebreak.documents.section import Statement
from tiebreak.engine.dispute import shortened
from tiebreak.findings import Location
from tiebreak.language.likeness import successor_among


def is_line_dismissed(at: Location, against: str, dossier: Dossier) -> bool:
    values = [essence(shortened(value)) for value in (at.quote, against)]
    return any(
        line.line <= at.line <= line.end_line
        for each in dossier.by_path[at.path].collect(dismissals_in)
        if each.line and [*map(essence, each.key.values)] == values
        if (line := line_of(each, dossier))
    )


def line_of(dismissal: Dismissal, dossier: Dossier) -> Location | None:
    """The statement that it covers, for as long as that holds its value."""
    document = dossier.by_path[dismissal.section.path]
    if dismissal not in document.derived:
        statement = _meant(dismissal, document, dossier) if dismissal.key.values else None
        document.derived[dismissal] = statement and dossier.locate(statement)
    return document.derived[dismissal]  # type: ignore[no-any-return]


def _meant(dismissal: Dismissal, document: Document, dossier: Dossier) -> Statement | None:
    value = essence(dismissal.key.values[0])
    holding = [s for x in document.sections for s in x.statements if value in essence(s.text)]
    beside = [each for each in holding if is_beside(dismissal, dossier.locate(each), document)]
    exact = (each for each in (*beside, *holding) if shortened(each.written) == dismissal.line)
    if found := next(exact, beside[0] if len(beside) == 1 else None):
        return found
    reworded = successor_among(dismissal.line, (shortened(each.written) for each in beside))
    return next((each for each in beside if shortened(each.written) == reworded), None)
