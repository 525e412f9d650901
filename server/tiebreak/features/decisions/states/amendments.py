"""The fixes for text that lost: say what was decided, or say that it is superseded."""

from collections.abc import Sequence

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Form, Statement
from tiebreak.engine.holders import holders_at, statement_at
from tiebreak.engine.updates import fix_of, update_of
from tiebreak.features.decisions.states.decisions import Decision
from tiebreak.findings import Edit, Fix, Location
from tiebreak.language.sameness import is_number
from tiebreak.text.patterns import regex

NOTED = "(superseded"
_CLOSING_MARKS = regex(r"(?:[*_]|\]\([^()\s]*\))*")


def fixes_for(
    decision: Decision,
    live: Sequence[tuple[str, Location]],
    dossier: Dossier,
    of_its_rule: Sequence[Fix] = (),
) -> tuple[Fix, ...]:
    placed = [(value, at, s) for value, at in live if (s := statement_at(at, dossier))]
    fixes: list[Fix] = []
    if decision.winner is not None:
        winner = decision.key.values[decision.winner]
        written = ((value, at) for value, at, _ in placed if not is_tally(value, at))
        holders = (each for value, at in written for each in holders_at(dossier, at, value, winner))
        places = [at for _, at in live]
        own = [fix for fix in of_its_rule if not fix.wins and changes_only(fix, places)]
        if not own and (update := update_of(dossier, holders)).sure:
            own = [replace(fix_of(dossier, f"Use {winner}, as decided", update), wins=winner)]
        fixes += own or (fix for fix in of_its_rule if changes_only(fix, places))
    note = f" {NOTED} by {decision.record})" if decision.record else f" {NOTED})"
    for value, at, statement in {each[2]: each for each in placed}.values():
        if edit := _superseded(at, statement, note, dossier, strikes=not is_tally(value, at)):
            what = "this passage" if len(placed) == 1 else at.brief
            fixes.append(Fix(f"Mark {what} as superseded", (edit,)))
    return tuple(fixes)


def is_tally(value: str, at: Location) -> bool:
    """A number that is counted or added up from a list, and is not written at its place."""
    return is_number(value) and value.casefold() not in at.quote.casefold().split()


def changes_only(fix: Fix, places: Sequence[Location]) -> bool:
    return bool(fix.edits) and all(any(lies_in(edit, at) for at in places) for edit in fix.edits)


def lies_in(edit: Edit, at: Location) -> bool:
    return edit.at.path == at.path and at.contains(edit.at.line, edit.at.column)


def _superseded(
    at: Location, statement: Statement, note: str, dossier: Dossier, *, strikes: bool
) -> Edit | None:
    document, section = dossier.by_path[at.path], statement.section
    if statement.form in (Form.CODE, Form.FIELD):
        return None
    for cell in statement.cells:
        # A row's other cells still stand, so only this one is struck out.
        start = statement.start + cell.start
        written = section.text[start : statement.start + cell.end]
        start += len(written) - len(written.lstrip())
        place = document.locate(section, start, start + len(written.strip()))
        if place.contains(at.line, at.column):
            return Edit(place, f"~~{place.quote}~~{note}" if strikes else place.quote + note)
    end = statement.start + len(statement.text.rstrip(" .:;!"))
    end = closing.end() if (closing := _CLOSING_MARKS.match(section.text, end)) else end
    return Edit(document.locate(section, end, end), note)
