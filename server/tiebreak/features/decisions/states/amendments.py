"""The fixes for text that lost: say what was decided, or say that it is superseded."""

from collections.abc import Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Form, Statement
from tiebreak.engine.dispute import place_of
from tiebreak.features.decisions.states.decisions import Decision
from tiebreak.findings import Edit, Fix, Location
from tiebreak.language.quantities import quantities_in
from tiebreak.language.rewriting import rewrite_amount
from tiebreak.language.sameness import amounts, is_negative, is_number, same_value
from tiebreak.text.patterns import regex

NOTED = "(superseded"
_A_NAME = regex(r"[\w@./+#-]+(?: [\w@./+#-]+){0,2}")  # nothing in it can act as markup
_CLOSING_MARKS = regex(r"(?:[*_]|\]\([^()\s]*\))*")


def fixes_for(
    decision: Decision,
    live: Sequence[tuple[str, Location]],
    dossier: Dossier,
    of_its_rule: Sequence[Fix] = (),
) -> tuple[Fix, ...]:
    placed = [(value, at, s) for value, at in live if (s := statement_at(at, dossier))]
    fixes = []
    if decision.winner is not None:
        winner = decision.key.values[decision.winner]
        rewritten = (_rewritten(*each, winner, dossier) for each in placed)
        if edits := tuple(dict.fromkeys(filter(None, rewritten))):
            fixes.append(Fix(f"Use {winner}, as decided", edits))
        else:
            fixes += (fix for fix in of_its_rule if _changes_only(fix, [at for _, at in live]))
    note = f" {NOTED} by {decision.record})" if decision.record else f" {NOTED})"
    for value, at, statement in {each[2]: each for each in placed}.values():
        if edit := _superseded(at, statement, note, dossier, strikes=not is_tally(value, at)):
            what = "this passage" if len(placed) == 1 else at.brief
            fixes.append(Fix(f"Mark {what} as superseded", (edit,)))
    return tuple(fixes)


def is_tally(value: str, at: Location) -> bool:
    """A number that is counted or added up from a list, and is not written at its place."""
    return is_number(value) and value.casefold() not in at.quote.casefold().split()


def _changes_only(fix: Fix, places: Sequence[Location]) -> bool:
    return bool(fix.edits) and all(
        any(at.path == edit.at.path and at.contains(edit.at.line, edit.at.column) for at in places)
        for edit in fix.edits
    )


def statement_at(at: Location, dossier: Dossier) -> Statement | None:
    on_line = dossier.by_path[at.path].statements_at(at.line) if at.path in dossier.by_path else []
    return next((s for s in on_line if dossier.locate(s).contains(at.line, at.column)), None)


def _rewritten(
    value: str, at: Location, statement: Statement, winner: str, dossier: Dossier
) -> Edit | None:
    """A value takes another's place. Turning a sentence round is left to its author."""
    if is_negative(winner) or is_negative(value) or is_tally(value, at):
        return None
    if len(source := amounts(winner)) == 1:
        target = next((q for q in quantities_in(statement) if place_of(dossier, q) == at), None)
        fits = target and target.dimension == source[0].dimension
        change = rewrite_amount(target, source[0]) if target and fits else None
        return Edit(place_of(dossier, change[0]), change[1]) if change else None
    is_the_value = same_value(at.quote, value, dossier.vocabulary)
    return Edit(at, winner) if is_the_value and _A_NAME.fullmatch(winner) else None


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
