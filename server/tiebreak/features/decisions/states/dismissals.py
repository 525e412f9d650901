"""What a dismissal sets aside, and what is said of a marker that has lapsed or gives no reason."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tiebreak.documents.dismissals import Dismissal, dismissals_in
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier, OwnRivals
from tiebreak.documents.marker_places import is_beside
from tiebreak.documents.markers import Key
from tiebreak.documents.section import Section, Statement
from tiebreak.engine.dismissed_lines import line_of
from tiebreak.engine.dispute import shortened
from tiebreak.engine.identity import Fit
from tiebreak.engine.novelty import gist
from tiebreak.engine.registry import features_with, owner_of, rules_on_edits
from tiebreak.features.decisions.rules import lapsed
from tiebreak.features.decisions.rules.records import no_reason
from tiebreak.features.decisions.states.stored_states import dismissals_of
from tiebreak.features.stale.rule import RULE as STALE
from tiebreak.findings import Edit, Finding, Fix, Location, State
from tiebreak.language.quantities import quantities_in
from tiebreak.language.sameness import amounts, names, same_quantity, stems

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
            result += _on_marker(dismissal, dossier, "" if fitting else why)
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


def marker_findings(dossier: Dossier, fits: Mapping[Dismissal, Fit]) -> Iterator[Finding]:
    """On the markers of whole conflicts."""
    for dismissal in dismissals_of(dossier):
        key, fit = dismissal.key, fits.get(dismissal)
        weighed = " against ".join(key.values)
        if fit is Fit.SAME:
            yield from _on_marker(dismissal, dossier)
        elif fit or _has_lost_a_value(key, dossier):
            yield from _on_marker(dismissal, dossier, f"“{key.subject}” is no longer {weighed}")
        else:
            why = f"nothing now reports “{key.subject}” ({weighed}), but --since or a review might"
            yield from _on_marker(dismissal, dossier, why, "may have")


def _on_marker(
    dismissal: Dismissal, dossier: Dossier, why_lapsed: str = "", verb: str = "has"
) -> Iterator[Finding]:
    document = dossier.by_path[dismissal.section.path]
    at = document.locate(dismissal.section, *dismissal.span)
    if why_lapsed:
        fix = Fix("Remove the lapsed marker", (Edit(_with_its_line(dismissal, document), ""),))
        yield lapsed.RULE.finding(f"This dismissal {verb} lapsed: {why_lapsed}", at, fixes=[fix])
    elif not dismissal.why.strip():
        subject = dismissal.key.subject
        what = "this is no fault" if dismissal.rule else f"“{subject}” is no conflict"
        yield no_reason.finding(f'Say in why="" why {what}', at)


def as_dismissed(finding: Finding, dismissal: Dismissal) -> Finding:
    note = f"dismissed: {dismissal.why}" if dismissal.why else "dismissed"
    return replace(finding, state=State.DISMISSED, note=note)


def _has_lost_a_value(key: Key, dossier: Dossier) -> bool:
    held = [
        each
        for section in dossier.sections
        for each in dossier.memo(_values_held, key, dossier.vocabulary, section)
    ]
    labelled = [values for is_labelled, values in held if is_labelled]
    # Where the subject labels its sides, the same value on some other line is another matter.
    sides = labelled if len(labelled) >= len(key.values) else [values for _, values in held]
    return not set(key.values) <= {value for values in sides for value in values}


def _values_held(key: Key, extra: OwnRivals, section: Section) -> list[tuple[bool, list[str]]]:
    def holds(statement: Statement, value: str) -> bool:
        if amount := amounts(value):
            return any(same_quantity(amount[0], each) for each in quantities_in(statement))
        return names(statement.text, value.rstrip("…"), extra)

    found = []
    for statement in section.statements:
        is_labelled = set(stems(statement.label)) == set(stems(key.subject))
        values = [value for value in key.values if holds(statement, value)]
        if is_labelled or values:
            found.append((is_labelled, values))
    return found


def _with_its_line(dismissal: Dismissal, document: Document) -> Location:
    section, (start, end) = dismissal.section, dismissal.span
    before, after = section.text[:start].rstrip(" \t"), section.text[end:].lstrip(" \t")
    if before[-1:] in ("", "\n") and after[:1] in ("", "\n"):
        is_own_paragraph = before.endswith("\n\n") or not before
        after = after.removeprefix("\n").removeprefix("\n" if is_own_paragraph else "")
        start, end = len(before), len(section.text) - len(after)
    return document.locate(section, start, end)
