"""From a snapshot to what the user sees. It reads nothing else."""

from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.engine.coverage import Coverage
from tiebreak.engine.failures import log_once, note_failure
from tiebreak.engine.feature import Feature
from tiebreak.engine.merging import merged
from tiebreak.engine.registry import features, owner_of, rule_named, rules_of
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.findings import Finding, Severity, by_place


def findings_of(snapshot: Snapshot) -> tuple[tuple[Finding, ...], tuple[Finding, ...]]:
    """What to show, and the decided conflicts that leave nothing to show."""
    findings = [*filter(snapshot.answers_for, (*snapshot.problems, *run_rules(snapshot)))]
    for feature in features():
        if feature.revise:
            findings = feature.revise(snapshot, findings)
    shown = (
        _graded(finding, level) if level else finding
        for finding in findings
        if finding.locations and (level := snapshot.levels.get(finding.rule)) != "off"
    )
    settled = (finding for finding in findings if not finding.locations)
    return tuple(sorted(shown, key=by_place)), tuple(settled)


def coverage_of(snapshot: Snapshot) -> Coverage | None:
    return next((each.coverage(snapshot) for each in features() if each.coverage), None)


def run_rules(snapshot: Snapshot) -> list[Finding]:
    """A rule that raises is noted, and the others go on."""
    findings: list[Finding] = []
    for rule in _rules_for(snapshot):
        if rule.check and snapshot.levels.get(rule.name) != "off":
            try:
                findings += rule.check(snapshot)
            except Exception as error:
                note_failure(rule.name, snapshot.name, error)
    return merged(findings)


def _rules_for(snapshot: Snapshot) -> Iterator[Rule]:
    owner = owner_of(snapshot.dialect)
    for feature in features():
        is_at_home = feature is owner if owner else not feature.dialect
        if (is_at_home or feature.runs_in_every_dialect) and _concerns(feature, snapshot):
            yield from rules_of(feature).values()


def _concerns(feature: Feature, snapshot: Snapshot) -> bool:
    try:
        return feature.concerns is None or feature.concerns(snapshot)
    except Exception:  # nothing is lost, since all its rules are then run
        log_once(f"Choosing the rules of {feature.rules}", snapshot.name)
        return True


def _graded(finding: Finding, level: str) -> Finding:
    rule = rule_named(finding.rule)
    return replace(finding, severity=Severity(level)) if rule and rule.grades(finding) else finding
