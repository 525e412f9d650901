"""The lines that tell a dossier of a record: its link, and then its decision."""

from datetime import date
from string import ascii_lowercase

from msgspec.structs import replace

from tiebreak.documents.labelled import fields_in
from tiebreak.documents.markers import Key
from tiebreak.engine.identity import letter_of
from tiebreak.features.decisions.flows.section import (
    EntryPlace,
    add_to_entry,
    entry_text,
    write_entry,
)
from tiebreak.features.decisions.parser.choice_names import choice_named, index_of
from tiebreak.features.decisions.parser.choices import choice_in
from tiebreak.features.decisions.parser.entry import TiebreakerEntry, entries_in
from tiebreak.features.decisions.parser.plan_links import repeats, states_decision
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.store import own_records
from tiebreak.findings import Edit
from tiebreak.language.sameness import stems
from tiebreak.outcome import ActionError
from tiebreak.text.escaping import escape_markdown, shortened
from tiebreak.workspace.templates import letter, link
from tiebreak.workspace.workspace import Analysis, Workspace

_MAX_REASON = 600


def link_line(record: Record, seen_from: str) -> str:
    return f"**Escalated**: {link(record.path, seen_from, record.id)}"


def decision_words(what: str, subject: str, why: str, by: str, day: str, source: str = "") -> str:
    """Markdown. `source` is a link to the record, which must stay last: it is read back."""
    reason = shortened(why, _MAX_REASON)
    sentences = [
        f"{what.rstrip('.')}, on {subject}",
        reason,
        f"Decided{by and ' by '}{by} on {day}",
    ]
    ended = (s if s.endswith((".", "!", "?", "…")) else f"{s}." for s in sentences[:-1] if s)
    return escape_markdown(" ".join([*ended, sentences[-1]])) + (
        f", in {source}." if source else "."
    )


def with_decision(
    place: EntryPlace, entry: TiebreakerEntry, words: str, record: Record | None = None
) -> Edit:
    """Takes the place of a placeholder, or of the record's own earlier line. Else it is added."""
    text = entry.section.text
    for field in fields_in(text):
        is_repeat = record is not None and repeats(field.value, record)
        if field.label == "decision" and (field.is_blank_in(text) or is_repeat):
            at = place.document.locate(entry.section, field.start, field.end)
            return Edit(at, words if text[field.start - 1].isspace() else f" {words}")
    return add_to_entry(place, entry, f"**Decision**: {words}")


def dossier_of(workspace: Workspace, record: Record, path: str = "") -> Analysis | None:
    """That of `path` if one is named, else the one that the record belongs to."""
    if path:
        return next(map(workspace.analyse, workspace.layouts_of(path)), None)
    layouts = workspace.layouts_under()
    layouts.sort(key=lambda layout: (layout.name != record.key.dossier, not layout.home))
    for layout in layouts:
        analysis = workspace.analyse(layout)
        if any(own.path == record.path for own in own_records.of(analysis.dossier)):
            return analysis
    return None


def plan_edits(workspace: Workspace, record: Record, path: str = "") -> list[Edit]:
    """What the record's dossier lacks. Raises `ActionError` if it has none."""
    if record.pair:
        return []  # the pair links to its record, and a report has no tiebreaker section
    analysis = dossier_of(workspace, record, path)
    if analysis is None:
        raise ActionError(
            f"Nothing says which plan {record.id} is about, so no plan has its decision. "
            f"Cite it in one, or run `tiebreak decide {record.id} --into FILE`."
        )
    place = _place_for(analysis, record, path)
    entry, key = place.entry, replace(record.key, dossier="")
    if entry is None:
        key = replace(key, values=key.values if all(key.values) else ())
        values = enumerate(key.values)
        listed = (f"- **Position {letter(i)}**: {escape_markdown(value)}\n" for i, value in values)
        lines = [link_line(record, place.path)]
        if record.is_decided:
            lines.append(f"**Decision**: {_repeated(record, key, place.path)}")
        text = entry_text(key, "".join(listed) or escape_markdown(record.summary), {})
        return [write_entry(place, key.subject, text, "\n\n".join(lines))[0]]
    is_linked = record.number in entry.records
    edits = [] if is_linked else [add_to_entry(place, entry, link_line(record, place.path))]
    if record.is_decided and not states_decision(entry, record):
        words = _repeated(record, entry.key, place.path)
        edits.append(with_decision(place, entry, words, record))
    if len(edits) == 2 and edits[0].at == edits[1].at:
        return [Edit(edits[0].at, edits[0].text + edits[1].text)]
    return edits


def _place_for(analysis: Analysis, record: Record, path: str) -> EntryPlace:
    dossier, own = analysis.dossier, analysis.layout.own
    subject = stems(record.key.subject)
    entries = [e for e in dossier.collect(entries_in) if stems(e.key.subject) == subject]
    linked = (e for e in (*entries, *dossier.collect(entries_in)) if record.number in e.records)
    unclaimed = (e for e in entries if e.key.values == record.key.values and not e.records)
    entry = next(linked, None) or next(unclaimed, None)
    home = entry.section.path if entry else dossier.home or (path if path in own else own[0])
    if home not in dossier.by_path:
        raise ActionError(f"Cannot read {home}, so nothing was added to it.")
    return EntryPlace(dossier.by_path[home], entry, "")


def _outcome(record: Record, key: Key) -> str:
    """In the letters of `key`, which may differ from the record's."""
    winner, name = index_of(record.choice), choice_named(record.choice, record.key)
    if winner is None:
        is_named = choice_in(record.decision, record.key) == record.choice
        return shortened(record.decision if is_named else f"{name}: {record.decision}", _MAX_REASON)
    is_listed = key.values and winner < len(record.key.values)
    index = letter_of(key, record.key.values[winner]) if is_listed else None
    return name if index is None else choice_named(ascii_lowercase[index], key)


def _repeated(record: Record, key: Key, seen_from: str) -> str:
    return decision_words(
        _outcome(record, key),
        record.key.subject,
        record.filled("rationale"),
        record.filled("decided by"),
        record.filled("date").partition("T")[0] or date.today().isoformat(),
        link(record.path, seen_from, record.id),
    )
