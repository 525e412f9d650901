"""Two files say the same thing in the same words, but for one name.

A roadmap repeats a requirement, or a task repeats the proposal, and one copy was changed.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from tiebreak.claims.parallel import are_different_cases, from_one_template
from tiebreak.claims.slots import Slot, described_slots
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Section
from tiebreak.language.words import COMMON, Words, contrasted, longest_run
from tiebreak.rules.dispute import Dispute, Side, verbatim
from tiebreak.text.patterns import regex

MIN_WORDS = 3
MIN_SHARE = 0.6

_LEADING_ID = regex(r"\W*(?:\[.\] *)?([A-Z]{1,10}-\d+)\b(?![-–/])")


def restatements(dossier: Dossier, uses: Mapping[str, Sequence[Slot]]) -> Iterator[Dispute]:
    for one, other in dossier.index(_keyed).judged(_sides):
        has_id = bool(_LEADING_ID.match(one[0].statement.text))
        if has_id or not _are_both_known(one, other, uses):
            yield _dispute(one, other, has_id)


def _are_both_known(one: list[Slot], other: list[Slot], uses: Mapping[str, Sequence[Slot]]) -> bool:
    """Where each file has the other's name too, they are the names of two things."""
    pairs = (one, other), (other, one)
    return all(_paths(uses[mine[0].spelling]) & _paths(theirs) for mine, theirs in pairs)


def _keyed(section: Section) -> tuple[tuple[object, Slot], ...]:
    """Each name that is alone of its shape, under its statement's id, or else its other words."""
    keyed: list[tuple[object, Slot]] = []
    for slot in described_slots(section):
        if slot.alike or slot.statement.cells:
            continue
        if found := _LEADING_ID.match(slot.statement.text):
            keyed.append((f"{found[1]} {slot.shape}", slot))
        elif len(said := slot.frame.said - COMMON) >= MIN_WORDS:
            keyed.append(((said, slot.company, slot.shape), slot))
    return tuple(keyed)


def _paths(slots: Sequence[Slot]) -> set[str]:
    return {slot.path for slot in slots}


def _sides(group: Sequence[Slot]) -> list[tuple[list[Slot], list[Slot]]]:
    by_spelling: dict[str, list[Slot]] = defaultdict(list)
    for slot in group:
        by_spelling[slot.spelling].append(slot)
    if len(by_spelling) != 2:
        return []
    one, other = by_spelling.values()
    a, b = one[0], other[0]
    mine, theirs = a.frame.said, b.frame.said
    shorter = min(len(mine), len(theirs))
    if _paths(one) & _paths(other) or len(mine & theirs) <= MIN_SHARE * shorter:
        return []
    if from_one_template(a.path, b.path):
        return []
    if a.spelling.endswith(b.spelling) or b.spelling.endswith(a.spelling):
        return []
    is_other_case = contrasted(a.frame.parts, b.frame.parts)
    return [] if is_other_case or are_different_cases(a.statement, b.statement) else [(one, other)]


def _dispute(one: list[Slot], other: list[Slot], has_id: bool) -> Dispute:
    a = one[0]
    found = _LEADING_ID.match(a.statement.text)
    kind = longest_run((a.statement.text,), Words([a.kind]) if a.kind else a.frame.near - COMMON)
    about = f"in {found[1]}" if found else f"of the {kind or 'item'}"
    sides = Side(a.written, (*one,)), Side(other[0].written, (*other,))
    severity = Severity.WARNING if has_id else Severity.INFO
    return Dispute(f"the name {about}", sides, severity, verbatim)
