"""Dismissals of a single line, and of a finding that is no conflict."""

from collections.abc import Collection, Sequence

from tiebreak.documents.dismissals import Dismissal, dismissals_in
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.marker_places import is_beside
from tiebreak.documents.markers import Key
from tiebreak.engine.dismissed_lines import line_of
from tiebreak.engine.dispute import shortened
from tiebreak.engine.novelty import gist
from tiebreak.engine.registry import features_with, owner_of, rules_on_edits
from tiebreak.features.decisions.states.marker_findings import as_dismissed, has_lapsed, unexplained
from tiebreak.features.stale.rule import RULE as STALE
from tiebreak.findings import Finding, State

_MAX_QUOTES = 8
# These say that a person has yet to act, and acting is what clears them.
INSTEAD = {
    "record/lapsed": "Remove that marker",
    "record/open": "Decide the record",
    "record/reason": "Give the reason",
    "tension/unconfirmed": "Its scholar confirms or disputes a pair of papers",
    "tension/unresolved": "Its scholar resolves or disputes a pair of papers",
}


def key_of(finding: Finding) -> Key:
    quotes = sorted(shortened(at.quote) for at in finding.locations)
    return Key(" ".join(gist(finding)[1].split()) or finding.rule, (*quotes[:_MAX_QUOTES],))


def with_dismissals(
    findings: Sequence[Finding], dossier: Dossier, own: Collection[str]
) -> list[Finding]:
    """`own` are the files whose markers are this dossier's to judge."""
    result = list(findings)
    elsewhere = (x for each in dossier.outside.values() for x in each.collect(dismissals_in))
    for dismissal in (*dossier.collect(dismissals_in), *(each for each in elsewhere if each.rule)):
        if dismissal.rule:
            fitting = _set_aside(dismissal, result, dossier)
            fitting |= dismissal.rule in rules_on_edits()  # such a rule is silent without history
            why = f"{dismissal.rule} no longer reports this"
        elif dismissal.line:
            fitting = _list_line(dismissal, result, dossier)
            why = f"the line is no longer {' against '.join(dismissal.key.values)}"
        else:
            continue
        if dismissal.section.path in own and _is_judged_in(dossier.dialect, dismissal.rule):
            result += (
                unexplained(dismissal, dossier)
                if fitting
                else [has_lapsed(dismissal, why, dossier)]
            )
    return result


def _is_judged_in(dialect: str, rule: str) -> bool:
    """A file may be in a second dossier, a feature's own, where only that feature's rules run."""
    homes = {each.dialect for each in features_with(rule) if not each.runs_in_every_dialect} - {""}
    owner = owner_of(dialect)
    return dialect in homes if owner and not owner.runs_in_every_dialect else not homes


def _set_aside(dismissal: Dismissal, findings: list[Finding], dossier: Dossier) -> bool:
    """Any one of the message, the quoted words and the place may have changed."""
    document = dossier.by_path[dismissal.section.path]

    def signs(finding: Finding) -> int:
        key = key_of(finding)
        is_there = any(is_beside(dismissal, at, document) for at in finding.locations)
        return (
            is_there + (key.subject == dismissal.key.subject) + (key.values == dismissal.key.values)
        )

    scores = {
        index: signs(each)
        for index, each in enumerate(findings)
        if each.rule == dismissal.rule and each.rule not in INSTEAD and not each.conflict
        if each.state is State.OPEN and any(at.path == document.path for at in each.locations)
    }
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] < 2:
        return False
    findings[best] = as_dismissed(findings[best], dismissal)
    return True


def _list_line(dismissal: Dismissal, findings: list[Finding], dossier: Dossier) -> bool:
    """Its line is already left out of what is shown, so this only lets `status` list it."""
    if at := line_of(dismissal, dossier):
        message = f"{dismissal.key.subject}: {' against '.join(dismissal.key.values)}"
        findings.append(as_dismissed(STALE.finding(message, at), dismissal))
    return at is not None
