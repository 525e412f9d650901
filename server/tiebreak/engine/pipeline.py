"""From a snapshot to what the user sees: the rules, then states, then the project's severities."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.engine.registry import run_checks, run_rules
from tiebreak.features.decisions.parser.citations import ids_in
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules import decided, lapsed, missing
from tiebreak.features.decisions.rules.running import ledger_findings
from tiebreak.features.decisions.states.assign import with_states
from tiebreak.features.decisions.states.set_aside import with_dismissals
from tiebreak.features.decisions.states.telling import untold
from tiebreak.features.decisions.store import RECORDS, ledger_of, record_numbers
from tiebreak.features.mediation.parser import MEDIATION
from tiebreak.features.review.findings import ONLY_A_MODELS
from tiebreak.features.synthesis.parser.companions import is_companion
from tiebreak.features.tasks.earlier_work import documents_before
from tiebreak.features.tensions.rules import unknown_paper
from tiebreak.features.tensions.rules.attribution import is_between_papers
from tiebreak.features.tensions.rules.faults import reports_in
from tiebreak.findings import Finding, Severity, State, by_place
from tiebreak.rules.tasks import unknown_reference

if TYPE_CHECKING:
    from tiebreak.workspace.workspace import Workspace


def findings_of(
    workspace: "Workspace",
    layout: Layout,
    dossier: Dossier,
    records: Sequence[Record],
    problems: list[Finding],
) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
    """What to show, and the decided conflicts that leave nothing to show."""
    levels = workspace.settings.severity
    off = frozenset(name for name, level in levels.items() if level == "off")
    if layout.dialect == RECORDS:
        findings = [*problems, *ledger_findings(ledger_of(workspace), layout.name, off)]
    else:
        findings = _in_dossier(workspace, layout, dossier, records, problems, off)
    findings = with_dismissals(findings, dossier, layout.own)
    settled = tuple(finding for finding in findings if not finding.locations)
    graded = (
        replace(finding, severity=Severity(levels[finding.rule]))
        if finding.rule in levels
        and _is_its_rules_to_grade(finding)
        and (not finding.model or finding.rule == ONLY_A_MODELS)
        else finding
        for finding in findings
        if finding.rule not in off and finding.locations
    )
    return tuple(sorted(graded, key=by_place)), settled


def _is_its_rules_to_grade(finding: Finding) -> bool:
    return finding.state in (State.OPEN, State.ADVISED) or finding.rule == decided.RULE.name


def _by_rules(
    workspace: "Workspace", layout: Layout, dossier: Dossier, off: frozenset[str]
) -> list[Finding]:
    if layout.dialect not in ("GSD", "BMAD"):
        return run_rules(dossier, off)
    name = unknown_reference.RULE.name
    check = partial(unknown_reference.check, earlier=documents_before(layout, workspace.files))
    return run_rules(dossier, off | {name}) + run_checks([(name, check)], dossier, layout.name, off)


def _in_dossier(
    workspace: "Workspace",
    layout: Layout,
    dossier: Dossier,
    records: Sequence[Record],
    problems: list[Finding],
    off: frozenset[str],
) -> list[Finding]:
    found = _by_rules(workspace, layout, dossier, off)
    findings = [
        finding
        for finding in workspace.reviews.added_to([*problems, *found], layout, dossier)
        # What lies wholly in a borrowed file is reported by that file's own dossier.
        if any(at.path in layout.own or is_companion(at.path) for at in finding.locations)
        if not is_between_papers(finding, dossier)
    ]
    for report in reports_in(dossier):
        findings += unknown_paper.findings_in(report, workspace.bibliographies.of(report))
    findings = [
        finding
        for finding in with_states(findings, dossier, records)
        # A borrowed file's markers are for its own dossier to judge.
        if finding.rule != lapsed.RULE.name
        or (finding.locations[0].path in layout.own and layout.dialect != MEDIATION)
    ]
    findings += untold(dossier, records, dossier.home or layout.own[0])
    if dossier.collect(ids_in):
        findings += missing.cited_in(dossier, record_numbers(workspace), workspace.settings.records)
    return findings
