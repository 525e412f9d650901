"""An edit changed one line, and others still say what it used to.

The rule compares each file with its earlier versions: in the editor, the text as it was opened and
the commits of your branch; on the command line, those since `--since REV`. It follows a changed
amount, range, version, name, technology, setting or order. A line that surely holds the old value
gets a warning, and one that may be about something else gets an info. Text that reports the past
is left alone. An edit to a standing document is followed into the live dossiers under it.

    **Upload timeout**: 10 seconds          (was 30 seconds)
    Give up on an upload after 30 seconds.

Whoever builds from the second line will undo your edit.

After any other rewording, a hint points to the passages that said much the same, or that rule out
something which the line now names. A hint is a reminder, and is not counted as a conflict.

Update the other lines, with **Update all** or `tiebreak align`. If one is about something else,
dismiss it. Dismissing the edited line covers them all.
"""

from msgspec.structs import replace

from tiebreak.documents.dossier import Standing
from tiebreak.engine.rule import Rule, is_undecided
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tasks.finished import has_ended
from tiebreak.findings import Finding, Severity


def check(dossier: Snapshot) -> list[Finding]:
    if not (dossier.baselines or dossier.standing.baselines):
        return []
    from tiebreak.features.stale.findings import findings_in  # slow to load

    findings, own = findings_in(dossier, RULE), dossier.layout.own
    if all(at.path in own for each in findings for at in each.locations) or not has_ended(dossier):
        return findings
    # Finished work is not reopened by an edit to a file that others share.
    alone = {path: versions for path, versions in dossier.baselines.items() if path in own}
    return findings_in(replace(dossier, baselines=alone, standing=Standing()), RULE)


def _is_graded(finding: Finding) -> bool:
    return is_undecided(finding) and finding.severity is not Severity.HINT


RULE = Rule("conflict/stale", Severity.WARNING, __doc__, check, _is_graded)
