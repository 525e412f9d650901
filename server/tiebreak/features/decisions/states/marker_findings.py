"""What is said about a dismissal's own marker: that it has lapsed, or gives no reason."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from tiebreak.documents.dismissals import Dismissal
from tiebreak.documents.dossier import Dossier, OwnRivals
from tiebreak.documents.markers import Key
from tiebreak.documents.section import Section
from tiebreak.engine.identity import Fit
from tiebreak.features.decisions.rules import lapsed, reason
from tiebreak.features.decisions.states.stored_states import dismissals_of
from tiebreak.findings import Edit, Finding, Fix, Location, State
from tiebreak.language.quantities import quantities_in
from tiebreak.language.sameness import amounts, names, same_quantity, stems


def marker_findings(dossier: Dossier, fits: Mapping[Dismissal, Fit]) -> Iterator[Finding]:
    for dismissal in dismissals_of(dossier):
        key, fit = dismissal.key, fits.get(dismissal)
        weighed = " against ".join(key.values)
        if fit is Fit.SAME:
            yield from unexplained(dismissal, dossier)
        elif fit or _has_lost_a_value(key, dossier):
            yield has_lapsed(dismissal, f"“{key.subject}” is no longer {weighed}", dossier)
        else:
            why = f"nothing now reports “{key.subject}” ({weighed}), but --since or a review might"
            yield has_lapsed(dismissal, why, dossier, "may have")


def has_lapsed(dismissal: Dismissal, why: str, dossier: Dossier, verb: str = "has") -> Finding:
    fix = Fix("Remove the lapsed marker", (Edit(_with_its_line(dismissal, dossier), ""),))
    message = f"This dismissal {verb} lapsed: {why}"
    return lapsed.RULE.finding(message, _place_of(dismissal, dossier), fixes=[fix])


def unexplained(dismissal: Dismissal, dossier: Dossier) -> Iterator[Finding]:
    if not dismissal.why.strip():
        subject = dismissal.key.subject
        what = "this is no fault" if dismissal.rule else f"“{subject}” is no conflict"
        yield reason.RULE.finding(f'Say in why="" why {what}', _place_of(dismissal, dossier))


def as_dismissed(finding: Finding, dismissal: Dismissal) -> Finding:
    note = f"dismissed: {dismissal.why}" if dismissal.why else "dismissed"
    return replace(finding, state=State.DISMISSED, note=note)


def _place_of(dismissal: Dismissal, dossier: Dossier) -> Location:
    return dossier.by_path[dismissal.section.path].locate(dismissal.section, *dismissal.span)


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
    found = []
    for statement in section.statements:
        is_labelled = set(stems(statement.label)) == set(stems(key.subject))
        values = [
            value
            for value in key.values
            if (
                any(same_quantity(amounts(value)[0], each) for each in quantities_in(statement))
                if amounts(value)
                else names(statement.text, value.rstrip("…"), extra)
            )
        ]
        if is_labelled or values:
            found.append((is_labelled, values))
    return found


def _with_its_line(dismissal: Dismissal, dossier: Dossier) -> Location:
    section, (start, end) = dismissal.section, dismissal.span
    before, after = section.text[:start].rstrip(" \t"), section.text[end:].lstrip(" \t")
    if before[-1:] in ("", "\n") and after[:1] in ("", "\n"):
        is_own_paragraph = before.endswith("\n\n") or not before
        after = after.removeprefix("\n").removeprefix("\n" if is_own_paragraph else "")
        start, end = len(before), len(section.text) - len(after)
    return dossier.by_path[section.path].locate(section, start, end)
