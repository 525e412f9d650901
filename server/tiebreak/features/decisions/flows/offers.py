"""The actions on offer for a finding or a record."""

from collections.abc import Iterator

from tiebreak.documents.kinds import is_markdown
from tiebreak.features.decisions.flows.alignment import is_unfollowed
from tiebreak.features.decisions.flows.decision import choices_for
from tiebreak.features.decisions.flows.dismissal import edit_in, left_behind
from tiebreak.features.decisions.flows.lookup import find_conflict, target_of, target_of_finding
from tiebreak.features.decisions.flows.numbering import next_record_id
from tiebreak.features.decisions.parser.choice_names import in_a_sentence
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.states.decisions import advice_on
from tiebreak.features.decisions.states.finding_dismissals import INSTEAD
from tiebreak.findings import Conflict, Finding, Location, Severity, State
from tiebreak.session.views import TYPED, Offer
from tiebreak.text.escaping import shortened
from tiebreak.workspace.workspace import Workspace

_MAX_VALUE = 60


def offers_for(workspace: Workspace, finding: Finding, at: Location) -> list[Offer]:
    """`at` is the side that the user is on."""
    if finding.state is State.DISMISSED or finding.rule in INSTEAD or not is_markdown(at.path):
        return []
    if finding.conflict is None or finding.state is State.DECIDED:
        title = "Dismiss on this line…" if finding.conflict else f"Dismiss {finding.rule} here…"
        dismissal = Offer(title, "dismiss", (target_of_finding(finding, at), at.line, TYPED))
        return [*_alignment(finding, at), dismissal]
    target = target_of(finding.conflict, at.path)
    advisory = [
        Offer("Request a tiebreaker…", "ask", (target,)),
        Offer("Insert [CDX-TIEBREAKER] section", "insertSection", (target,)),
    ]
    stored = None if finding.state is State.OPEN else find_conflict(workspace, target).stored
    if stored and stored.record:
        opening = Offer("Open the conflict's record", "escalate", (target,))
        return [*decisions_for(stored.record), *advisory, opening]
    offers = [
        *advisory,
        Offer(f"Escalate as {next_record_id(workspace)}", "escalate", (target,)),
        *_alignment(finding, at),
        *_dismissals(finding.conflict, at),
    ]
    if stored and (advice := advice_on(stored)):
        value = shortened(advice[0].key.values[advice[1]], _MAX_VALUE)
        offers.insert(0, Offer(f"Accept the advice: {value}", "acceptAdvice", (target,)))
    return offers


def _alignment(finding: Finding, at: Location) -> Iterator[Offer]:
    """Where no fix does it already."""
    positions = finding.conflict.positions if finding.conflict else ()
    own = (each.value for each in positions if any(p.at == at for p in each.passages))
    winner, title = next(own, ""), "Reword the other passages to agree with this one…"
    if finding.state is State.DECIDED:
        winner, title = finding.winner * is_unfollowed(finding), "Reword to follow the decision…"
    elif edited := next((p.changed_to for x in positions for p in x.passages if p.changed_to), ""):
        winner, title = (
            edited * (finding.severity is Severity.WARNING),
            "Reword to follow the edit…",
        )
    # A count's own fixes say what to write. Marking a passage as superseded does not.
    exact = (fix for fix in finding.fixes if fix.edits and fix.only_at is None)
    if winner and not any(fix.wins == winner or not (fix.wins or finding.winner) for fix in exact):
        yield Offer(title, "align", (target_of_finding(finding, at), at.line, winner))


def _dismissals(conflict: Conflict, at: Location) -> Iterator[Offer]:
    left = [passage.at for passage in left_behind(conflict)]
    if len(left) < 2 or at in left:
        title = "Not a conflict on this line…" if left[1:] else "Not a conflict…"
        yield Offer(title, "dismiss", (target_of(conflict, at.path), at.line, TYPED))
    if left[1:]:
        edit = edit_in(conflict)
        title = f"Not a conflict on any of these {len(left)} lines…"
        yield Offer(title, "dismiss", (target_of(conflict, edit.path), edit.line, TYPED))


def decisions_for(record: Record) -> list[Offer]:
    return [
        Offer(f"Decide {record.id} for {what}…", "decide", (record.path, choice, TYPED))
        for choice in ([] if record.is_decided else choices_for(record))
        for what in [shortened(in_a_sentence(choice, record.key), _MAX_VALUE)]
    ]
