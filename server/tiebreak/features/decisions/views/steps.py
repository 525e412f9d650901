"""What can be done next about a conflict, for code lenses and the Conflicts view."""

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.features.decisions.flows.offers import offers_for
from tiebreak.findings import Finding, Location, Severity, State
from tiebreak.session.project import Project
from tiebreak.session.views import Offer, place
from tiebreak.workspace.workspace import Analysis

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
