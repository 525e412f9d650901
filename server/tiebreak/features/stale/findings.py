"""What edits left behind, as findings: their places, messages and the one action."""

from collections.abc import Sequence

from msgspec.structs import replace

from tiebreak.documents.anchors import relinked, stranded_by
from tiebreak.documents.dismissals import dismissals_in
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Form
from tiebreak.engine.dismissed_lines import is_line_dismissed
from tiebreak.engine.dispute import Side, as_said, place_of, position_of, shortened
from tiebreak.engine.rule import Rule
from tiebreak.engine.updates import fix_of, update_of, with_links
from tiebreak.features.stale.changes import Changes
from tiebreak.features.stale.echoes import Echo
from tiebreak.features.stale.leftovers import Leftover
from tiebreak.findings import Conflict, Edit, Finding, Fix, Severity
from tiebreak.language.claim import Claim
from tiebreak.language.spellings import Name
from tiebreak.language.ties import Tie

# The message at the edit, and at each line that it left behind.
_CHANGED = (
    "Changed to {new} here, but still {old} in {there} ({subject})",
    "Still {old} here, but changed to {new} in {there} ({subject})",
)
_RENAMED = (
    "Renamed to {new} here, but still {old} in {there}",
    "Still {old} here, but renamed to {new} in {there}",
)
_DOUBTED = (
    "Changed to {new} here, and the {old} in {there} may mean the same ({subject})",
    "This {old} may be the one that was changed to {new} in {there} ({subject})",
)
_REWORDED = (
    "Reworded here. Much of what this line used to say is still in {there}",
    "This has much of what {there} said before it was reworded",
)
_RULED_OUT = (
    "Some of these new words are also in {there}, which rules something out",
    "This rules something out, and some of its words were just written in {there}",
)


def findings_in(dossier: Dossier, rule: Rule) -> list[Finding]:
    """A finding is worded again only when one of its sections changes or moves."""

    def places(*claims: Claim) -> tuple[object, ...]:
        line_of = dossier.first_line_of
        return tuple((c.statement, c.start, c.end, line_of(c.statement.section)) for c in claims)

    changes, memo, findings = Changes(dossier), dossier.memo, []
    for each in (_undismissed(leftover, dossier) for leftover in changes.leftovers):
        # Its fix also changes links to a heading, wherever they are.
        claims = (each.edited, *(holder.value for holder in each.holders))
        in_headings = any(claim.statement.form is Form.HEADING for claim in claims)
        key = (
            each.subject,
            places(*claims),
            tuple(h.tie for h in each.holders),
            in_headings and dossier.documents,
        )
        findings += memo.under(key, _findings, rule.name, dossier, each)
    for echo in changes.echoes():
        said = echo.rules_out, places(echo.edited, *echo.passages)
        findings.append(memo.under(said, _hint, rule.name, dossier, echo))
    return [*findings, *changes.unfollowed()]


def _undismissed(leftover: Leftover, dossier: Dossier) -> Leftover:
    if not dossier.collect(dismissals_in):
        return leftover
    new = _value(leftover.edited)
    kept = (
        each
        for each in leftover.holders
        if not is_line_dismissed(place_of(dossier, each.value), new, dossier)
    )
    return replace(leftover, holders=tuple(kept))


def _findings(rule: str, dossier: Dossier, leftover: Leftover) -> list[Finding]:
    """A warning for the likely lines and an info for the doubtful ones. They share one action."""
    fixes = _fixes(dossier, leftover)
    sure = [each.value for each in leftover.holders if each.tie >= Tie.LIKELY]
    doubtful = [each.value for each in leftover.holders if each.tie < Tie.LIKELY]
    wordings = _RENAMED if isinstance(leftover.edited, Name) else _CHANGED
    grades = (sure, Severity.WARNING, wordings), (doubtful, Severity.INFO, _DOUBTED)
    conflict, found = (
        _conflict(dossier, leftover, [*sure, *doubtful]) if leftover.holders else None,
        [],
    )
    for holders, severity, messages in grades:
        if holders:
            finding = _placed(
                rule, severity, dossier, leftover.edited, holders, messages, leftover.subject
            )
            own = tuple(each for each in fixes if each.only_at in (None, *finding.locations))
            found.append(replace(finding, conflict=conflict, fixes=own))
    return found


def _conflict(dossier: Dossier, leftover: Leftover, holders: Sequence[Claim]) -> Conflict:
    new = position_of(dossier, Side(_value(leftover.edited), (leftover.edited,)))
    old = position_of(dossier, Side(_value(holders[0]), tuple(holders)))
    old = replace(old, passages=tuple(replace(p, changed_to=new.value) for p in old.passages))
    positions = sorted((new, old), key=lambda each: each.passages[0].at)
    return Conflict(dossier.name, shortened(leftover.subject), tuple(positions))


def _hint(rule: str, dossier: Dossier, echo: Echo) -> Finding:
    wordings = _RULED_OUT if echo.rules_out else _REWORDED
    return _placed(rule, Severity.HINT, dossier, echo.edited, echo.passages, wordings)


def _placed(
    rule: str,
    severity: Severity,
    dossier: Dossier,
    edited: Claim,
    others: Sequence[Claim],
    wordings: tuple[str, str],
    subject: str = "",
) -> Finding:
    source, stale = place_of(dossier, edited), [place_of(dossier, each) for each in others]
    said = {"subject": shortened(subject), "new": _value(edited)}
    message_at = {
        at: wordings[1].format(old=_value(claim), there=source.brief, **said)
        for at, claim in zip(stale, others, strict=True)
    }
    there = f"{stale[0].brief} and {len(stale) - 1} more" if stale[1:] else stale[0].brief
    message_at[source] = wordings[0].format(old=_value(others[0]), there=there, **said)
    # The surest lines come first, because an editor lists only so many.
    locations = (*sorted((source, stale[0])), *stale[1:])
    messages = tuple(message_at[at] for at in locations)
    return Finding(rule, severity, messages[0], locations, side_messages=messages)


def _value(claim: Claim) -> str:
    return shortened(claim.written)


def _fixes(dossier: Dossier, leftover: Leftover) -> tuple[Fix, ...]:
    update = update_of(dossier, leftover.holders)
    new = as_said(_value(leftover.edited), leftover.edited)
    each_place = update.sure | update.doubtful
    which = next(iter(update.sure)).brief if len(update.sure) == 1 else f"all {len(update.sure)}"
    everywhere = fix_of(dossier, f"Update {which} to {new}", update)
    undoing = Edit(place_of(dossier, leftover.edited), leftover.was.written)
    stranded = relinked(dossier.documents, stranded_by(dossier, undoing))
    links = (each for each in stranded if each not in everywhere.edits)
    everywhere = replace(everywhere, follows_an_edit=True, undoing=undoing)
    if update.sure:
        everywhere = replace(everywhere, edits=(*everywhere.edits, *links))
    else:
        title, doubtful = f"Choose which lines to update to {new}…", (*everywhere.doubtful, *links)
        everywhere = replace(everywhere, title=title, doubtful=doubtful)
    if len(each_place) == 1 and update.sure:
        return (everywhere,)
    singly = (
        Fix(f"Update this one to {new}", with_links(dossier, e), only_at=at)
        for at, e in each_place.items()
    )
    return (everywhere, *singly) if each_place else ()
