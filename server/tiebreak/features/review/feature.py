"""What this feature hands the engine and the front ends."""

from tiebreak.engine.coverage import Coverage
from tiebreak.engine.feature import Feature, Views
from tiebreak.engine.file_rules import unreadable
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.outside import files_named, layouts_naming
from tiebreak.features.review.parser import FOLDER
from tiebreak.features.review.store import stored
from tiebreak.findings import Finding, Location, Severity


def _with_a_models(snapshot: Snapshot, findings: list[Finding]) -> list[Finding]:
    review = stored.of(snapshot)
    if isinstance(review, str):
        paths = [snapshot.home] if snapshot.home else [each.path for each in snapshot.documents[:1]]
        tops = (Location(path, 1, 1, 1, 1) for path in paths)
        notes = (unreadable.RULE.finding(review, at, severity=Severity.INFO) for at in tops)
        return [*findings, *filter(snapshot.answers_for, notes)]
    if not (reports := review.reports):
        return findings
    from tiebreak.features.review.findings import with_reviewed

    return [*filter(snapshot.answers_for, with_reviewed(findings, reports, snapshot))]


def _coverage(snapshot: Snapshot) -> Coverage | None:
    from tiebreak.features.review.coverage import coverage_of

    return coverage_of(snapshot)


FEATURE = Feature(
    rules=f"{__package__}.unread",
    families=("review",),
    concerns=lambda snapshot: "review/unread" in snapshot.levels,  # it is off by default
    revise=_with_a_models,
    coverage=_coverage,
    inputs=(stored,),
    outside=files_named,
    visitors=layouts_naming,
    views=Views(
        lenses=f"{__package__}.views.lenses",
        offers=f"{__package__}.views.offers",
        status=f"{__package__}.views.status",
        watch=f"{__package__}.views.watch",
    ),
    editor_commands=f"{__package__}.editor_commands",
    terminal_commands=f"{__package__}.terminal_commands",
    shared_paths=(FOLDER,),
)
