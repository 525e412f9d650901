"""A name that appears once, in a sentence that describes a thing with an established name.

`Record failed login attempts in the auth_errors table`, where every other line has a
`login_attempts` table. A rare name alone means nothing: the sentence must give it the same kind,
and one name of that kind must stand out as the one that such sentences use.
"""

from collections.abc import Iterator, Mapping, Sequence

from tiebreak.claims.likeness import UNLIKE, VAGUE, Match, lead_of, weight
from tiebreak.claims.names import Style
from tiebreak.claims.parallel import are_different_cases, stand_in_parallel
from tiebreak.claims.slots import Slot, described_slots, likeness
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Section
from tiebreak.language.claim import Claim
from tiebreak.language.setting import are_siblings, is_binding, only_surveys
from tiebreak.language.words import contrasted, spelled, stems
from tiebreak.rules.dispute import Dispute, Side

MIN_EVIDENCE = 0.2
MAX_NAMES = 40  # of one kind; among more, some will be alike by chance
MAX_USES = 30
MAX_LISTED = 10
# A plan has many of these, and describes them all alike.
_NUMEROUS = stems("function class type interface component file struct")


def strays(dossier: Dossier, uses: Mapping[str, Sequence[Slot]]) -> Iterator[Dispute]:
    for described in dossier.index(_by_kind).groups.values():
        group = {slot.spelling: slot for slot in described}
        lone = tuple(slot for spelling, slot in group.items() if len(uses[spelling]) == 1)
        if lone and len(lone) < len(group) <= MAX_NAMES:
            known = tuple(use for spelling in group for use in uses[spelling][:MAX_USES])
            disputes = dossier.memo(_disputes, lone, known)
            yield from (d for d in disputes if _is_written_once(dossier, d.sides[0].value))


def _by_kind(section: Section) -> list[tuple[tuple[str, str], Slot]]:
    described = (slot for slot in described_slots(section) if slot.shape != Style.DOTTED.name)
    return [((slot.kind, slot.shape), slot) for slot in described if slot.kind]


def _is_written_once(dossier: Dossier, name: str) -> bool:
    """It may be part of a longer name, or a plain word somewhere."""
    return sum(document.source.text.count(name) for document in dossier.documents) == 1


def _disputes(lone: Sequence[Slot], known: Sequence[Slot]) -> list[Dispute]:
    return list(filter(None, (_dispute(stray, known) for stray in lone)))


def _dispute(stray: Slot, known: Sequence[Slot]) -> Dispute | None:
    scored = (
        Match(likeness(stray.frame, use.frame), place)
        for place, use in enumerate(known)
        if use.spelling not in stray.company and not are_siblings(use.statement, stray.statement)
    )
    ranked = sorted((m for m in scored if m.likeness > UNLIKE), key=lambda m: -m.likeness)
    if not ranked:
        return None
    rival = known[ranked[0].place]
    uses = [known[m.place] for m in ranked if known[m.place].spelling == rival.spelling]
    lead = lead_of(ranked[0], ranked, lambda place: known[place].spelling == rival.spelling)
    stated = tuple(use for use in uses if is_binding(use.statement))[:MAX_LISTED]
    if len(uses) < 2 or not stated or lead + _further_evidence(stray, rival) < MIN_EVIDENCE:
        return None
    mine, theirs = stray.frame, rival.frame
    if contrasted(mine.parts | mine.near, theirs.parts | theirs.near):
        return None
    is_its_own = (mine.parts - theirs.parts - VAGUE) & mine.said
    if is_its_own and len(mine.around & (theirs.said | theirs.parts) - VAGUE - {stray.kind}) < 2:
        return None
    if are_different_cases(stray.statement, rival.statement) or only_surveys(stray.statement):
        return None
    kind = spelled(stray.statement.text, {stray.kind}) or [stray.kind]
    sides = Side(stray.name, (stray,)), Side(rival.name, stated)
    return Dispute(f"the name of the {kind[0].lower()}", sides, Severity.INFO, _rename)


def _further_evidence(stray: Slot, rival: Slot) -> float:
    """A sentence that spells out its own name means it. One that spells out the other does not."""
    mine, theirs = stray.frame, rival.frame
    return (
        0.3 * min(weight((theirs.parts - mine.parts) & mine.around), 2)
        - 0.7 * weight((mine.parts - theirs.parts) & mine.around)
        + (len(theirs.parts) > 1 and theirs.parts <= mine.said)
        - 0.4 * min(stray.alike, 2)
        - 0.6 * (stray.kind in _NUMEROUS)
        - stand_in_parallel(stray.statement, rival.statement)
    )


def _rename(target: Claim, source: Claim) -> tuple[Claim, str] | None:
    """A file keeps its folder."""
    if not isinstance(target, Slot) or not isinstance(source, Slot):
        return None
    return Claim(target.statement, target.end - len(target.name), target.end), source.name
