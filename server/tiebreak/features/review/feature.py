"""What this feature hands the engine."""

from tiebreak.engine.feature import Feature
from tiebreak.engine.file_rules import unreadable
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.findings import with_reviewed
from tiebreak.features.review.parser import FOLDER
from tiebreak.features.review.store import reported
from tiebreak.findings import Finding, Location, Severity


def _with_a_models(snapshot: Snapshot, findings: list[Finding]) -> list[Finding]:
    stored = reported.of(snapshot)
    if isinstance(stored, str):
        paths = [snapshot.home] if snapshot.home else list(snapshot.by_path)[:1]
        tops = (Location(path, 1, 1, 1, 1) for path in paths)
        notes = (unreadable.RULE.finding(stored, at, severity=Severity.INFO) for at in tops)
        return [*findings, *filter(snapshot.answers_for, notes)]
    if not stored:
        return findings
    return [*filter(snapshot.answers_for, with_reviewed(findings, stored, snapshot))]


FEATURE = Feature(inputs=(reported,), revise=_with_a_models, shared_paths=(FOLDER,))
