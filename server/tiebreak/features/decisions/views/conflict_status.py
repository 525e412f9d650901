"""Conflicts by state, for `tiebreak status`."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from tiebreak.features.decisions.views.summaries import decisions_without_a_finding, values_in_words
from tiebreak.findings import Finding, Location, State, once_each
from tiebreak.session.status import Part, Survey
from tiebreak.text.phrases import affirmed_and_denied, capitalised
from tiebreak.workspace.workspace import Analysis


class _Listed(Struct, frozen=True):
    state: State
    subject: str
    values: tuple[str, ...]
    places: tuple[Location, ...]
    note: str
    record: str
    rule: str | None = None


def conflicts_part(survey: Survey) -> Part:
    found = [(a, each) for a in survey.analyses for each in _conflicts(a)]
    found += [(a, x) for a in survey.visitors for x in _reported(a.findings)]
    listed = {each: analysis.layout.name for analysis, each in reversed(found)}
    in_order = sorted(listed, key=lambda each: each.places)
    entries = [
        {
            "state": each.state,
            "dossier": listed[each],
            "subject": each.subject,
            "values": each.values,
            "rule": each.rule,
            "record": each.record or None,
            "note": each.note,
            "locations": [survey.as_json(at) for at in each.places],
        }
        for each in in_order
    ]
    text = {
        f"{state.capitalize()} conflicts": [_line(survey, e) for e in in_order if e.state is state]
        for state in State
    }
    return Part({"conflicts": entries}, text)


def _conflicts(analysis: Analysis) -> Iterator[_Listed]:
    yield from _reported((*analysis.findings, *analysis.settled))
    for each in decisions_without_a_finding(analysis):
        key = each.key
        yield _Listed(State.DECIDED, key.subject, key.values, (each.at,), each.note, each.record)


def _reported(findings: Iterable[Finding]) -> Iterator[_Listed]:
    for f in once_each(findings):
        if conflict := f.conflict:
            places = f.locations or conflict.locations
            yield _Listed(
                f.state, conflict.subject, conflict.values, places, f.note, f.record, f.rule
            )
        elif f.state is State.DISMISSED:
            yield _Listed(f.state, f.message, (), f.locations, f.note, "", f.rule)


def _line(survey: Survey, each: _Listed) -> str:
    note = f" ({each.note})" if each.note else ""
    return f"{survey.where(each.places[0])}  {_in_words(each)}{note}"


def _in_words(each: _Listed) -> str:
    values, thing = values_in_words(each.values, each.rule), affirmed_and_denied(each.values)
    if thing and thing.casefold() == each.subject.casefold():
        return values
    return f"{capitalised(each.subject)}{values and ': '}{values}"
