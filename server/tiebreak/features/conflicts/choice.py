"""Two statements pick rival options for one job.

Rivals come from a vocabulary of over 150 jobs, such as API style, password hashing and test
runner, and from `vocabulary` in `tiebreak.toml`. Both statements must name the same purpose, or
both must decide or recommend. Two names under one label, such as `Mail provider`, are rivals too.

    Use REST for the public API.
    Use GraphQL for the public API.

Naming both options while weighing them is no conflict. Nor is giving each its own purpose.

Use one option everywhere, or say what each is for.
"""

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import findings_from
from tiebreak.engine.rule import Rule
from tiebreak.features.conflicts.disputes import disputes_from, pairs_of, plainest_name
from tiebreak.findings import Finding, Severity
from tiebreak.language.choices import Choice


def check(dossier: Dossier) -> list[Finding]:
    disputes = disputes_from(dossier, pairs_of(dossier, Choice), _purpose)
    return findings_from(RULE, dossier, disputes)


def _purpose(one: Choice, other: Choice) -> str:
    job = one.job_with(other)
    is_labelled = one.subject.is_label or other.subject.is_label
    if job is None or is_labelled:
        return plainest_name(one, other)
    shared = (each for each in one.subject.phrases if each.words <= other.subject.name)
    purpose = next((each.text for each in shared if each.words - job.about), "")
    return f"{job.name} for {purpose}" if purpose else job.name


RULE = Rule("conflict/choice", Severity.WARNING, __doc__, check)
