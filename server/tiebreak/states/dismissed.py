"""What is said about a dismissal's own marker: that it has lapsed, or gives no reason."""

from collections.abc import Iterator, Mapping

from tiebreak.findings import Edit, Finding, Fix, Location
from tiebreak.formats.dismissals import Dismissal
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.markers import Key
from tiebreak.formats.section import Section
from tiebreak.language.quantities import quantities_in
from tiebreak.rules.record import lapsed, reason
from tiebreak.states.matching import Fit
from tiebreak.states.stored import dismissals_of
from tiebreak.states.wording import Extra, amounts, names, same_quantity, stems


def marker_findings(dossier: Dossier, fits: Mapping[Dismissal, Fit]) -> Iterator[Finding]:
    for dismissal in dismissals_of(dossier):
        key, fit = dismissal.key, fits.get(dismissal)
        at = dossier.by_path[dismissal.section.path].locate(dismissal.section, *dismissal.span)
        if fit is not Fit.SAME:
            weighed = " against ".join(key.values)
            message = f"This dismissal has lapsed: {key.subject} is no longer {weighed}"
            if not (fit or _has_lost_a_value(key, dossier)):
                message = (
                    f"This dismissal fits no finding now: {key.subject}, {weighed}. "
                    "Keep it if it is for one that only history or a model's review shows"
                )
            fix = Fix("Remove the lapsed marker", (Edit(_with_its_line(dismissal, dossier), ""),))
            yield lapsed.RULE.finding(message, at, fixes=[fix])
        elif not dismissal.why.strip():
            yield reason.RULE.finding(f'Say in why="" why {key.subject} is no conflict', at)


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


def _values_held(key: Key, extra: Extra, section: Section) -> list[tuple[bool, list[str]]]:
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
