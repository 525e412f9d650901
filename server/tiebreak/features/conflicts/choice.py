"""Two statements pick rival options for one job.

Rivals come from a vocabulary of over 150 jobs, such as API style, password hashing and test
runner, and from `vocabulary` in `tiebreak.toml`. Both statements must name the same purpose, or
both must decide or recommend. Two names under one label, such as `Mail provider`, are rivals too.

    Use REST for the public API.
    Use GraphQL for the public API.

It is no conflict to name both options while weighing them, or to give each its own purpose.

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
    named = (each.text for each in shared if each.words - job.about)
    purpose = next((text for text in named if not _is_said_of(text, one.statement.text)), "")
    if purpose.lower() in other.statement.text:  # its capital only opened a sentence
        purpose = purpose.lower()
    return f"{job.name} for {purpose}" if purpose else job.name


def _is_said_of(words: str, sentence: str) -> bool:
    """In `Dates are stored in UTC`, `stored` is said of a thing, and names none."""
    return sentence.partition(words)[0].rstrip().endswith((" is", " are", " be"))


RULE = Rule("conflict/choice", Severity.WARNING, __doc__, check)
