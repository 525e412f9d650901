"""What can be done next about a finding or a record, for code actions, lenses and rows."""

from collections.abc import Iterator

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.kinds import is_markdown
from tiebreak.features.decisions.flows.alignment import is_unfollowed
from tiebreak.features.decisions.flows.decision import choices_for
from tiebreak.features.decisions.flows.dismissal import edit_in, left_behind
from tiebreak.features.decisions.flows.lookup import find_conflict, target_of, target_of_finding
from tiebreak.features.decisions.flows.numbering import next_record_id
from tiebreak.features.decisions.parser.choice_names import in_a_sentence
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules.records import MAX_VALUE
from tiebreak.features.decisions.states.decisions import advice_on
from tiebreak.features.decisions.states.dismissals import INSTEAD
from tiebreak.findings import Conflict, Finding, Location, Severity, State
from tiebreak.session.project import Project
from tiebreak.session.views import TYPED, Offer, place
from tiebreak.text.escaping import shortened
from tiebreak.workspace.workspace import Analysis, Workspace

_MAX_SIDES = 10


@derived
def _offers(_dossier: Dossier) -> dict[object, list[Offer]]:
    """Offers look their conflict up again, which costs as much as a keystroke."""
    return {}


def is_pressing(finding: Finding) -> bool:
    """Worth a lens and a place in the counts, as a mere suspicion is not."""
    is_taken_up = finding.state in (State.ADVISED, State.ESCALATED)
    is_serious = finding.severity.reaches(Severity.WARNING) and finding.state is not State.DISMISSED
    return bool(finding.conflict) and (is_taken_up or is_serious)


def steps_for(project: Project, analysis: Analysis, finding: Finding, at: Location) -> list[Offer]:
    """Best first."""
    known = _offers(analysis.dossier)
    key = at, finding.rule, finding.message
    if key not in known:
        known[key] = offers_for(project.workspace, finding, at)
    fixes = [
        Offer(fix.title, fix.action, fix.arguments)
        if fix.action and not fix.edits
        else Offer(fix.title, "fix", (finding.rule, at.line, at.column, fix.title))
        for fix in finding.fixes
        if fix.only_at is None and (fix.edits or fix.action)
    ]
    # An edit or a decision shows which side is meant. Otherwise a fix would pick a winner.
    is_settled = any(fix.follows_an_edit for fix in finding.fixes) or finding.state is State.DECIDED
    return [*fixes, *known[key]] if is_settled else [*known[key], *fixes]


def show_sides(project: Project, finding: Finding, here: Location, title: str) -> Offer:
    """Its places are `here`, and then one for each other position."""
    positions = finding.conflict.positions if finding.conflict else ()
    others = [p.passages[0].at for p in positions if all(each.at != here for each in p.passages)]
    places = [place(project, at) for at in (here, *others)[:_MAX_SIDES]]
    return Offer(title, "showSides", (places,))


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
        value = shortened(advice[0].key.values[advice[1]], MAX_VALUE)
        offers.insert(0, Offer(f"Accept the advice: {value}", "acceptAdvice", (target,)))
    return offers


def _alignment(finding: Finding, at: Location) -> Iterator[Offer]:
    """Where no fix does it already."""
    positions = finding.conflict.positions if finding.conflict else ()
    own = (each.value for each in positions if any(p.at == at for p in each.passages))
    edited = next((p.changed_to for each in positions for p in each.passages if p.changed_to), "")
    if finding.state is State.DECIDED:
        winner, aim = finding.winner * is_unfollowed(finding), "to follow the decision"
    elif edited:
        winner, aim = edited * (finding.severity is Severity.WARNING), "to follow the edit"
    else:
        winner, aim = next(own, ""), "the other passages to agree with this one"
    # A count's own fixes say what to write. Marking a passage as superseded does not.
    exact = (fix for fix in finding.fixes if fix.edits and fix.only_at is None)
    if winner and not any(fix.wins == winner or not (fix.wins or finding.winner) for fix in exact):
        yield Offer(f"Reword {aim}…", "align", (target_of_finding(finding, at), at.line, winner))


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
        for what in [shortened(in_a_sentence(choice, record.key), MAX_VALUE)]
    ]
