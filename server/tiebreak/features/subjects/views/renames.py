"""Gives an id, a name or a value another, wherever it is live."""

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import HISTORY
from tiebreak.documents.spans import Span, locate
from tiebreak.documents.task_ids import ID, key_of
from tiebreak.engine.holders import name_of, value_named
from tiebreak.engine.updates import Holder, Update, fix_of, update_of
from tiebreak.features.subjects.ids import homes_of, uses_of, written_ids
from tiebreak.features.subjects.views.cursor import OnId, OnName, cursor_at
from tiebreak.features.tasks.parser.requirements import NUMBERED, may_be_anothers
from tiebreak.findings import Edit, Location
from tiebreak.language.spellings import Name
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.outside_links import with_outside_links
from tiebreak.session.spot import Spot
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import counted

_MAX_NAME = 200
_MAX_NAMED = 5
_BEFORE_AN_END = regex(r"(?:\w[-–—]|\d\.\.\.?|\d (?:[-–—]|to|through|thru) )$")
_AFTER_A_START = regex(r"(?:[-–—]|\.\.\.?| (?:[-–—]|to|through|thru) )[A-Z-]*\d")
_NUMBER = regex(r"\d[\w.]*$")


def place(spot: Spot) -> Location | None:
    cursor = cursor_at(spot)
    if isinstance(cursor, OnId):  # a criterion's number comes from its list
        return cursor.at if cursor.key.kind != NUMBERED and cursor.at.quote[0].isalpha() else None
    return cursor.at if cursor and cursor.claim.statement.role not in HISTORY else None


def rename(spot: Spot, new: str) -> Outcome | None:
    """Its message names the places that are left, if there are any."""
    cursor, new = cursor_at(spot), new.strip().strip("`")
    if not (cursor and place(spot)):
        return None
    if not new or len(new) > _MAX_NAME or "`" in new or not new.isprintable():
        raise ActionError(f"A name is one line of up to {_MAX_NAME} characters, with no backtick.")
    if new == cursor.at.quote:
        return Outcome("")
    dossier, update = (
        _of_id(spot, cursor, new) if isinstance(cursor, OnId) else _of_name(cursor, new)
    )
    fix = with_outside_links(fix_of(dossier, "", update), dossier, spot.project.workspace)
    left = [at.brief for at in update.left]
    named = ", ".join(left[:_MAX_NAMED]) + ", …" * (len(left) > _MAX_NAMED)
    message = f"Left for you to check: {counted(len(left), 'place')} ({named})." if left else ""
    return Outcome(message, fix.edits, doubtful=fix.doubtful)


def _of_name(cursor: OnName, new: str) -> tuple[Dossier, Update]:
    dossier, old = cursor.dossier, cursor.claim
    is_a_name = isinstance(old, Name)
    now = name_of(new) if is_a_name else value_named(new, vocabulary_with(dossier.vocabulary))
    if now:
        others = (Holder(each.value, now, old, each.tie) for each in cursor.others())
        update = update_of(dossier, (Holder(old, now, old), *others))
        if cursor.at not in update.unwritable:
            return dossier, update
    raise ActionError(f"{new} cannot be written exactly in place of {old.written} here.")


def _of_id(spot: Spot, cursor: OnId, new: str) -> tuple[Dossier, Update]:
    task, name = ID.fullmatch(new), name_of(new)
    keys = [each.key for each in written_ids(name.statement.section) if each.at.words == new]
    key = key_of(task["word"], task["number"]) if task else next(iter(keys), None)
    if key is None:
        raise ActionError(f"{new} is not an id. Write one such as {cursor.at.quote}.")
    if key != cursor.key and (taken := homes_of(key, cursor.dossier)):
        raise ActionError(f"{new} is taken, in {locate(cursor.dossier, taken[0]).brief}.")
    documents = cursor.citing(spot.project.workspace)
    dossier = Dossier(cursor.dossier.name, cursor.dossier.dialect, tuple(documents))
    sure: dict[Location, tuple[Edit, ...]] = {}
    doubtful: dict[Location, tuple[Edit, ...]] = {}
    for span in (each for each in uses_of(cursor.key, documents) if each.role not in HISTORY):
        at, number = locate(dossier, span), _NUMBER.search(new)
        # `009` in `FR-002/009` stays short, and `T012` is not spelled out as `Task 12` is.

        is_other_form = _NUMBER.sub("", at.quote) != _NUMBER.sub("", cursor.at.quote)
        text = new
        if number and key.kind == cursor.key.kind and is_other_form:
            text = _NUMBER.sub(number[0], at.quote)
        is_sure = at == cursor.at or span == cursor.home or not _is_doubtful(span)
        (sure if is_sure else doubtful)[at] = (Edit(at, text),)
    return dossier, Update(sure, doubtful, ())


def _is_doubtful(span: Span) -> bool:
    """With another end, a range would take in other ids."""
    text = span.section.text
    is_an_end = _BEFORE_AN_END.search(text[max(0, span.start - 12) : span.start])
    is_in_a_range = is_an_end or _AFTER_A_START.match(text, span.end)
    return bool(is_in_a_range) or any(map(may_be_anothers, span.statements))
