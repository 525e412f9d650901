"""From claims that disagree to one finding, with its message and fixes."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.roles import HISTORY
from tiebreak.engine.rule import Rule
from tiebreak.engine.updates import Holder, fix_of, update_of
from tiebreak.findings import Conflict, Finding, Fix, Location, Passage, Position, Severity
from tiebreak.language.claim import Claim
from tiebreak.language.values import as_value
from tiebreak.text.phrases import capitalised, listed

MAX_NAMED = 4  # a message names this many other sides
MAX_SIDES = 26  # positions are lettered
MAX_WORDS = 80


class Side(Struct, frozen=True):
    value: str  # in plain words; part of the conflict's identity
    claims: tuple[Claim, ...]
    reads: str = ""  # completes "<subject> is …", where the value alone does not


class Dispute(Struct, frozen=True):
    """A conflict with no line numbers yet, so that it can be cached while lines move."""

    subject: str
    sides: tuple[Side, ...]
    severity: Severity
    is_of_values: bool = False  # each of which can be written in place of the others
    about: str = ""  # what the message speaks of, where that is not the subject


def shortened(text: str) -> str:
    text = " ".join(text.replace("`", "").split())
    return text if len(text) <= MAX_WORDS else f"{text[:MAX_WORDS].rpartition(' ')[0]}…"


def as_said(value: str, claim: Claim) -> str:
    """`5 and 10 seconds` needs the word before it."""
    return f"between {value}" if claim.before.endswith("etween ") and " and " in value else value


def place_of(dossier: Dossier, claim: Claim) -> Location:
    return dossier.locate(claim.statement, claim.start, claim.end)


def findings_from(rule: Rule, dossier: Dossier, disputes: Iterable[Dispute]) -> list[Finding]:
    return [finding_from(rule, dossier, dispute) for dispute in disputes]


def finding_from(rule: Rule, dossier: Dossier, dispute: Dispute) -> Finding:
    """The same object for as long as its lines stay where they are."""
    claims = (claim for side in dispute.sides for claim in side.claims)
    lines = [dossier.first_line_of(claim.statement.section) for claim in claims]
    return dossier.memo.under((rule.name, dispute, *lines), _placed, rule, dossier, dispute)


def _placed(rule: Rule, dossier: Dossier, dispute: Dispute) -> Finding:
    placed = sorted(
        ((position_of(dossier, side), side) for side in dispute.sides[:MAX_SIDES]),
        key=lambda pair: pair[0].passages[0].at,
    )
    conflict = Conflict(dossier.name, dispute.subject, tuple(position for position, _ in placed))
    message_by_place = {
        passage.at: message
        for index, (position, _) in enumerate(placed)
        for message in [_message(dispute, placed, index)]
        for passage in position.passages
    }
    locations = conflict.locations
    messages = tuple(message_by_place[at] for at in locations)
    fixes = _fixes(dossier, [side for _, side in placed]) if dispute.is_of_values else ()
    return Finding(rule.name, dispute.severity, messages[0], locations, conflict, fixes, messages)


def position_of(dossier: Dossier, side: Side) -> Position:
    passages = (
        Passage(
            place_of(dossier, claim),
            claim.statement.written,
            claim.statement.role,
            claim.statement.section.titles,
            claim.statement.role in HISTORY,
        )
        for claim in side.claims
    )
    return Position(side.value, tuple(sorted(passages, key=lambda passage: passage.at)))


def _message(dispute: Dispute, placed: Sequence[tuple[Position, Side]], here: int) -> str:
    others = [
        f"{side.reads or side.value} in {position.passages[0].at.brief}"
        for index, (position, side) in enumerate(placed)
        if index != here
    ]
    if len(others) > MAX_NAMED:
        others[MAX_NAMED:] = [f"{len(dispute.sides) - 1 - MAX_NAMED} more values"]
    own, about = placed[here][1], dispute.about or capitalised(dispute.subject)
    return f"{about} is {own.reads or own.value} here but {listed(others)}"


def _fixes(dossier: Dossier, sides: Sequence[Side]) -> tuple[Fix, ...]:
    fixes = []
    for kept in sides[: MAX_NAMED + 1]:
        source = as_value(kept.claims[0])
        losing = (as_value(claim) for side in sides if side is not kept for claim in side.claims)
        update = update_of(dossier, (Holder(each, source) for each in losing))
        if update.sure:
            fix = fix_of(dossier, f"Use {as_said(kept.value, source)} everywhere", update)
            fixes.append(replace(fix, wins=kept.value))
    return tuple(fixes)
