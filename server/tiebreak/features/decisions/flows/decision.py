"""Record a person's decision: in a record with its state and log, or in the section alone."""

import getpass
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from string import ascii_lowercase

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.engine.holders import value_named
from tiebreak.engine.identity import letter_of
from tiebreak.features.decisions.flows.lookup import find_conflict, find_record, refuse_if_settled
from tiebreak.features.decisions.flows.plan_lines import decision_words, plan_edits, with_decision
from tiebreak.features.decisions.flows.resolution import resolving_edits
from tiebreak.features.decisions.flows.section import EntryPlace
from tiebreak.features.decisions.flows.workflow import (
    check_workflow_files,
    sound_ledger,
    synchronise,
    timestamp,
)
from tiebreak.features.decisions.parser.choice_names import (
    OTHER,
    choice_named,
    choices_on,
    index_of,
    worded,
)
from tiebreak.features.decisions.parser.record import Record, as_read
from tiebreak.features.decisions.states.decisions import advice_on
from tiebreak.features.decisions.store import record_in
from tiebreak.findings import Edit, State, apply_edits
from tiebreak.language.claim import Claim
from tiebreak.language.quantities import Quantity, family_of
from tiebreak.language.spellings import Name
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.outcome import ActionError, Outcome
from tiebreak.text.escaping import escape_markdown, one_line
from tiebreak.workspace import writer
from tiebreak.workspace.git import Repository
from tiebreak.workspace.workspace import Workspace


class Ruling(Struct, frozen=True):
    choice: str = ""  # a letter, `synthesis`, `other` or a value. Empty for what the record says
    why: str = ""
    by: str = ""
    into: str = ""  # a file of the dossier, for a record that names none


def choices_for(record: Record) -> list[str]:
    choices = {*choices_on(record.key), *(box.choice for box in record.boxes)}
    return sorted(choices, key=lambda choice: (choice == OTHER, len(choice), choice))


def is_of_values(record: Record) -> bool:
    return bool(record.key.values) and all(map(_value_in, record.key.values))


def is_a_value(text: str, record: Record) -> bool:
    """Of the kind that its positions are. A plain word or a letter is more likely a slip."""
    value, first = _value_in(text.strip("`")), _value_in(next(iter(record.key.values), ""))
    if not (value and first and is_of_values(record)) or type(value) is not type(first):
        return False
    if isinstance(value, Quantity) and isinstance(first, Quantity):
        return family_of(value) == family_of(first)
    return not (isinstance(value, Name) and text.isalpha() and (text.islower() or len(text) == 1))


def _value_in(text: str) -> Claim | None:
    return value_named(text, vocabulary_with(())) if text.strip() else None


def decide(workspace: Workspace, path: str, ruling: Ruling) -> tuple[Outcome, Record]:
    """Writes the record, state and log. The edits put the decision into the dossier.

    A record that is open in an editor is not written: its changes are among the edits, and
    `synchronise` is for the caller to run once they are applied. Safe to repeat.
    """
    record = find_record(workspace, path)
    try:
        with writer.locked(workspace.root):
            return _decide(workspace, find_record(workspace, path), ruling)
    except ActionError as error:
        details = escape_markdown(f"{record.id}: {record.summary}")
        raise ActionError(str(error), details) from error


def accept_advice(workspace: Workspace, target: Mapping[str, object]) -> Outcome:
    """Writes nothing. The edits turn a model's advice into the author's decision."""
    found = find_conflict(workspace, target)
    refuse_if_settled(found)
    if found.finding.state is State.ESCALATED:
        raise ActionError(f"This conflict is {found.finding.note}, so decide that record.")
    advice = advice_on(found.stored)
    if advice is None:
        raise ActionError(f"No tiebreaker advises a position on “{found.conflict.subject}”.")
    entry, winner = advice
    place = EntryPlace(found.analysis.dossier.by_path[entry.section.path], entry, "")
    what, reason = choice_named(ascii_lowercase[winner], entry.key), "The advice above is accepted"
    by, day = _decider(workspace), date.today().isoformat()
    edit = with_decision(place, entry, decision_words(what, entry.key.subject, reason, by, day))
    return Outcome(f"Decided “{entry.key.subject}”: {entry.key.values[winner]}.", (edit,))


def _decide(workspace: Workspace, before: Record, ruling: Ruling) -> tuple[Outcome, Record]:
    own = _record_edits(workspace, before, ruling)
    record = record_in(workspace, Document(before.path, apply_edits(before.document.source, own)))
    if not record.is_decided:
        raise ActionError(f"Cannot find the place for a decision in {record.path}. Fill it in.")
    if sound_ledger(workspace).is_in_workflow(record):
        check_workflow_files(workspace)
    edits, warnings = [], []
    try:
        edits = plan_edits(workspace, record, ruling.into)
    except ActionError as error:
        warnings.append(str(error))
    for edit in (*own, *edits):
        writer.writable(workspace.root, edit.at.path)
    if record.path in workspace.files.unsaved:
        edits += own
    else:
        writer.save_edits(workspace.root, own)
        synchronise(workspace, record)
    rationale = record.part("rationale")
    is_explained = bool(record.filled("rationale"))
    unexplained = record.place_of(rationale) if rationale and not is_explained else None
    message = f"{record.id} {'is' if own else 'was already'} decided: {record.decision}"
    message = f"{message.rstrip('.')}.{' Now fill in its rationale.' if unexplained else ''}"
    return Outcome(message, (*edits,), unexplained, warnings=(*warnings,)), record


def _record_edits(workspace: Workspace, record: Record, ruling: Ruling) -> list[Edit]:
    own, choices, why = record.choice, choices_for(record), one_line(ruling.why)
    choice = ruling.choice.lower() or own
    new = ""
    if choice not in choices and is_a_value(value := one_line(ruling.choice).strip("`"), record):
        index = letter_of(record.key, value)
        choice, new = (OTHER, value) if index is None else (ascii_lowercase[index], "")
    if choice not in choices:
        raise ActionError(f"Say what {record.id} is decided for: {', '.join(choices)}.")
    if record.is_decided:
        is_another_value = bool(new) and new not in as_read(record.decision)
        if (
            choice not in (own, record.said)
            or is_another_value
            or (why and record.filled("rationale") not in ("", as_read(why)))
        ):
            raise ActionError(
                f"{record.id} is already decided: {record.decision.rstrip('.')}. "
                "To decide it again, set its status back to Open."
            )
        if record.said == own and (not why or record.filled("rationale")):
            return []
    # Where the author's own words already say it, they stay, and so do their name and date.
    stands = choice == record.said and (record.is_decided or not new)
    is_another = choice != own and bool(record.said)
    is_signed = not is_another and bool(record.filled("decided by"))
    is_new_reason = is_another and not stands and not why
    decision = worded(choice, record.key)
    if new:
        decision += f": Use {new}"
    elif record.words and not (record.said or why) and index_of(choice) is None:
        decision += f": {record.words}"  # with no reason given, they are the new direction
    values = {
        "Decision": "" if stands else decision,
        "Rationale": "To be filled in" if is_new_reason else why,
        "Decided By": one_line(ruling.by) or ("" if is_signed else _decider(workspace)),
        "Date": "" if stands and record.filled("date") else timestamp(),
    }
    return resolving_edits(record, choice, values)


def _decider(workspace: Workspace) -> str:
    with suppress(OSError, KeyError):
        return one_line(Repository(workspace.root).user_name() or getpass.getuser())
    return "User"
