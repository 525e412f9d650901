"""What a decision leaves to report: live text that holds a position that lost."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.kinds import Kind, kind_by_name
from tiebreak.engine.dismissed_lines import is_line_dismissed
from tiebreak.engine.dispute import Side, position_of
from tiebreak.engine.identity import letter_of
from tiebreak.features.decisions.rules.decided import RULE
from tiebreak.features.decisions.states.amendments import NOTED, fixes_for, is_tally
from tiebreak.features.decisions.states.decisions import Decision
from tiebreak.features.decisions.states.directions import for_its_value, may_keep
from tiebreak.features.decisions.states.held_values import holders_of
from tiebreak.features.decisions.states.nearness import relabelled, sections_of
from tiebreak.features.review.pins import reworded_copies
from tiebreak.findings import Conflict, Finding, Location, Passage, Position, Severity, State
from tiebreak.language.claim import Claim
from tiebreak.language.sameness import amounts
from tiebreak.text.escaping import shortened
from tiebreak.text.phrases import capitalised


def decided(
    finding: Finding,
    conflict: Conflict,
    decision: Decision,
    dossier: Dossier,
    spoken_for: Sequence[Location] = (),
) -> Finding:
    """The finding, on the live text that still holds a losing position. There may be none."""
    lost = [
        position
        for position in conflict.positions
        if letter_of(decision.key, position.value, dossier.vocabulary) != decision.winner
    ]
    live = _live([*lost, *_still_held(decision, dossier, [*conflict.locations, *spoken_for])])
    winner = "" if decision.winner is None else decision.key.values[decision.winner]
    winner = winner or decision.words
    live = [(value, at) for value, at in live if not is_line_dismissed(at, winner, dossier)]
    # Between two positions, a rule's fix that changes the loser can only give the winner.
    own_fixes = finding.fixes if len(conflict.positions) == len(lost) + 1 == 2 else ()
    note = decision.note
    finding = replace(
        finding, state=State.DECIDED, fixes=(), note=note, record=decision.record, winner=winner
    )
    if not live:
        return replace(finding, locations=(), side_messages=())
    if decision.winner is None:
        note = f"{note}, for no one position: {shortened(decision.words, 80)}"
        fixes = fixes_for(decision, live, dossier)
        return replace(finding, severity=Severity.HINT, note=note, fixes=fixes)
    messages = tuple(_objection(conflict.subject, value, winner) for value, _ in live)
    return replace(
        finding,
        severity=Severity.WARNING,
        message=messages[0],
        side_messages=messages,
        locations=tuple(at for _, at in live),
        fixes=fixes_for(decision, live, dossier, own_fixes),
    )


def _objection(subject: str, value: str, winner: str) -> str:
    if winner == f"not {value}":
        return f"This calls for {value}, but the decision is against it"
    if value == f"not {winner}":
        return f"This rules out {winner}, but the decision is for it"
    return f"This says {value}, but the decision on “{subject}” is {winner}"


def outlived(decision: Decision, dossier: Dossier, spoken_for: Sequence[Location]) -> list[Finding]:
    """For a decision whose conflict no rule sees: a losing value may stand there unopposed."""
    decision = for_its_value(decision, dossier.vocabulary)
    held = _still_held(decision, dossier, spoken_for)
    if not _live(held):
        return []
    conflict = Conflict(dossier.name, decision.key.subject, tuple(held))
    message = f"{capitalised(conflict.subject)} is still {' and '.join(conflict.values)}"
    finding = replace(RULE.finding(message, *conflict.locations), conflict=conflict)
    return [decided(finding, conflict, decision, dossier, spoken_for)]


def only_history_disagrees(conflict: Conflict, decision: Decision, dossier: Dossier) -> bool:
    """After a synthesis the plan has a new value, and research still has the old ones."""
    past = [position for position in conflict.positions if not _live([position])]
    return (
        decision.winner is None
        and len(conflict.positions) - len(past) < 2
        and all(letter_of(decision.key, p.value, dossier.vocabulary) is not None for p in past)
    )


def _still_held(decision: Decision, dossier: Dossier, known: Sequence[Location]) -> list[Position]:
    lines = {(at.path, at.line) for at in known}
    held = []
    for index, value in enumerate(decision.key.values):
        is_kept = decision.winner is None and may_keep(value, decision, dossier.vocabulary)
        if index != decision.winner and value and not is_kept:
            claims = holders_of(decision.key.subject, value, dossier)
            claims = claims or [*_where_it_was_quoted(decision, index, dossier)]
            own = [each for each in decision.evidence if each.position == index]
            for quoted in () if _is_a_phrase(value) else own:
                moved = relabelled(decision.key, quoted, decision.evidence, dossier)
                claims += (c for c in moved if all(c.statement is not o.statement for o in claims))
            passages = position_of(dossier, Side(value, tuple(claims))).passages if claims else ()
            if new := tuple(p for p in passages if (p.at.path, p.at.line) not in lines):
                held.append(Position(value, new))
    return held


def _where_it_was_quoted(decision: Decision, index: int, dossier: Dossier) -> Iterator[Claim]:
    """Losing words in their own sentence, which no rule or stored review need see any longer."""
    value = decision.key.values[index]
    for each in decision.evidence if _is_a_phrase(value) else ():
        if each.position == index:
            for span in reworded_copies(value, each.statement, sections_of(each, dossier)):
                for statement in span.statements[:1]:
                    yield Claim(statement, span.start - statement.start, span.end - statement.start)


def _is_a_phrase(value: str) -> bool:
    return len(value.split()) > 1 and not amounts(value)


def _live(positions: Sequence[Position]) -> list[tuple[str, Location]]:
    return [
        (position.value, passage.at)
        for position in positions
        for passage in position.passages
        if not _is_history(passage)
        # No cell holds a tally, so the note on its last row is what marks it.
        if not (is_tally(position.value, passage.at) and NOTED in passage.statement)
    ]


def _is_history(passage: Passage) -> bool:
    # Once there is a decision, research reports what was once advised.
    return passage.is_history or is_research(passage.at.path)


def is_research(path: str) -> bool:
    return kind_by_name(path) is Kind.RESEARCH or "/research/" in f"/{path}"
