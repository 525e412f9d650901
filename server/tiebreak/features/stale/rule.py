"""An edit changed one line, and others still say what it used to.

The rule compares each file with its earlier versions: in the editor, the text as it was opened and
the commits of your branch; on the command line, those since `--since REV`. It follows a changed
amount, name, technology, version or setting, a statement that was turned round or whose key words
were replaced, and a new phrase that the plan rules out elsewhere. Ticks, numbers in a list, moves
and changes of status are no evidence, and text that reports the past is left alone.

    **Upload timeout**: 10 seconds          (was 30 seconds)
    Give up on an upload after 30 seconds.

Whoever builds from the second line will undo your edit.

Update the other lines, one by one or all at once. If one is about something else, dismiss it.
Dismissing the edited line covers them all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tiebreak.documents.dismissals import dismissals_in
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import HISTORY
from tiebreak.engine.dismissed_lines import is_line_dismissed
from tiebreak.engine.dispute import (
    Rewrite,
    Side,
    edits_for,
    place_of,
    position_of,
    shortened,
    verbatim,
)
from tiebreak.engine.rule import Rule
from tiebreak.features.stale.leftover import Evidence, Leftover
from tiebreak.findings import Conflict, Finding, Fix, Location, Severity
from tiebreak.language.claim import Claim
from tiebreak.language.rewriting import rewrite_amount

if TYPE_CHECKING:
    from tiebreak.features.stale.changes import Changes

MAX_HOLDERS = 200
MAX_ALIKE = 12  # lines with one change that are followed

# The evidence that names a value, and how the new one is written in place of the old.
_REWRITES: dict[Evidence, Rewrite] = {
    Evidence.AMOUNT: rewrite_amount,
    Evidence.NAME: verbatim,
    Evidence.OPTION: verbatim,
    Evidence.LITERAL: verbatim,
}
# The message at the edit, and at each line that it left behind.
_CHANGED = (
    "Changed to {new} here, but still {old} in {there} ({subject})",
    "Still {old} here, but changed to {new} in {there} ({subject})",
)
_WORDINGS = {
    Evidence.NAME: (
        "Renamed to {new} here, but still {old} in {there}",
        "Still {old} here, but renamed to {new} in {there}",
    ),
    Evidence.SCOPE: (
        "{new} was written here, which goes against {old} in {there}",
        "{old} here goes against {new}, written in {there}",
    ),
}


def check(dossier: Dossier) -> list[Finding]:
    if not dossier.baselines:
        return []
    from tiebreak.features.stale.changes import Changes  # slow to load, and only history needs it

    changes = Changes(dossier)
    shown = (_undismissed(each, dossier) for each in _distinct(_leftovers(changes)))
    findings = [_remembered(dossier, leftover) for leftover in shown if leftover.holders]
    return [*findings, *changes.unfollowed()]


def _undismissed(leftover: Leftover, dossier: Dossier) -> Leftover:
    if not dossier.collect(dismissals_in):
        return leftover
    new = _value(leftover.edited)
    kept = (
        h for h in leftover.holders if not is_line_dismissed(place_of(dossier, h), new, dossier)
    )
    return replace(leftover, holders=tuple(kept))


def _remembered(dossier: Dossier, leftover: Leftover) -> Finding:
    """A finding is worded again only when one of its sections changes or moves."""
    places = tuple(
        (c.statement, c.start, c.end, dossier.first_line_of(c.statement.section))
        for c in (leftover.edited, *leftover.holders)
    )
    key = leftover.evidence, leftover.subject, leftover.is_sure, places
    return dossier.memo.under(key, _finding, dossier, leftover)


def _leftovers(changes: "Changes") -> Iterator[Leftover]:
    alike = Counter[object]()
    for leftover in changes.leftovers():
        change = leftover.holders[0].written, leftover.edited.written
        alike[change] += 1
        # A name's holders are the same wherever it was renamed.
        is_new = alike[change] <= (1 if leftover.evidence is Evidence.NAME else MAX_ALIKE)
        if is_new and (holders := tuple(islice(_still_holding(leftover, changes), MAX_HOLDERS))):
            yield replace(leftover, subject=shortened(leftover.subject), holders=holders)


def _still_holding(leftover: Leftover, changes: "Changes") -> Iterator[Claim]:
    from tiebreak.features.stale.revision import occurrences

    # Words can be followed through an edit of their own line. A meaning cannot.
    is_value, new = leftover.evidence in _REWRITES, leftover.edited.written
    carried = (changes.carried(holder, even_if_edited=is_value) for holder in leftover.holders)
    return (
        claim
        for claim in carried
        if claim and claim.statement.role not in HISTORY
        if not (is_value and new in claim.statement.text and occurrences(new, claim.statement))
    )


def _distinct(leftovers: Iterator[Leftover]) -> list[Leftover]:
    """One change, made on several lines or seen from several baselines, lights a line once."""
    kept, lit = [], set[object]()
    for leftover in sorted(leftovers, key=lambda each: (each.evidence.value, not each.is_sure)):
        is_value = leftover.evidence in _REWRITES
        places = {(h.statement, h.start): h for h in leftover.holders}
        fresh = [
            h for place, h in places.items() if (place if is_value else h.statement) not in lit
        ]
        lit.update(places, (h.statement for h in fresh))
        if fresh:
            kept.append(replace(leftover, holders=tuple(fresh)))
    return kept


def _finding(dossier: Dossier, leftover: Leftover) -> Finding:
    edited, holders = leftover.edited, leftover.holders
    new = Side(_value(edited), (edited,))
    old = Side(_value(holders[0]), holders)
    left = position_of(dossier, old)
    left = replace(left, passages=tuple(replace(p, changed_to=new.value) for p in left.passages))
    positions = sorted((position_of(dossier, new), left), key=lambda each: each.passages[0].at)
    conflict = Conflict(dossier.name, leftover.subject, tuple(positions))
    source, stale = place_of(dossier, edited), [place_of(dossier, holder) for holder in holders]
    # The closest lines come first, because an editor lists only so many.
    locations = (*sorted((source, stale[0])), *stale[1:])
    message_at = _messages(leftover, source, stale)
    messages = tuple(message_at[at] for at in locations)
    severity = Severity.WARNING if leftover.is_sure else Severity.INFO
    fixes = _fixes(dossier, leftover)
    return Finding(RULE.name, severity, messages[0], locations, conflict, fixes, messages)


def _messages(
    leftover: Leftover, source: Location, stale: Sequence[Location]
) -> dict[Location, str]:
    at_edit, at_stale = _WORDINGS.get(leftover.evidence, _CHANGED)
    quote = "{}" if leftover.evidence in _REWRITES else '"{}"'
    new, *olds = (quote.format(_value(claim)) for claim in (leftover.edited, *leftover.holders))
    messages = {
        at: at_stale.format(subject=leftover.subject, new=new, old=old, there=source.brief)
        for at, old in zip(stale, olds, strict=True)
    }
    there = f"{stale[0].brief} and {len(stale) - 1} more" if stale[1:] else stale[0].brief
    messages[source] = at_edit.format(subject=leftover.subject, new=new, old=olds[0], there=there)
    return messages


def _value(claim: Claim) -> str:
    return shortened(claim.written)


def _fixes(dossier: Dossier, leftover: Leftover) -> tuple[Fix, ...]:
    if (rewrite := _REWRITES.get(leftover.evidence)) is None:
        return ()
    edits = edits_for(dossier, leftover.holders, leftover.edited, rewrite)
    new = _value(leftover.edited)
    if len(edits) == 1:
        return (Fix(f"Update {edits[0].at.brief} to {new}", edits),)
    everywhere = [Fix(f"Update all {len(edits)} to {new}", edits)] if edits else []
    return (*everywhere, *(Fix(f"Update this one to {new}", (edit,)) for edit in edits))


RULE = Rule("conflict/stale", Severity.WARNING, __doc__, check)
