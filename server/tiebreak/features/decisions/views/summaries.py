"""What `tiebreak status` and the Conflicts view say alike of a dossier's conflicts."""

from collections.abc import Sequence

from tiebreak.features.decisions.states.decisions import Decision, standing_decisions
from tiebreak.features.decisions.store import own_records
from tiebreak.findings import State
from tiebreak.language.sameness import stems
from tiebreak.text.phrases import affirmed_and_denied, set_off
from tiebreak.workspace.workspace import Analysis

_YES_OR_NO: dict[str | None, str] = {
    "conflict/stance": "{} is both adopted and rejected",
    "conflict/scope": "{} is both planned and left out",
}


def values_in_words(values: Sequence[str], rule: str | None) -> str:
    if thing := affirmed_and_denied(values):
        return _YES_OR_NO.get(rule, "{}, yes or no").format(
            set_off(thing) if thing[0].islower() else thing
        )
    if rule == "conflict/decided" and len(values) == 1:
        return f"still {values[0]}, which lost"
    return " against ".join(map(set_off, filter(None, values)))


def decisions_without_a_finding(analysis: Analysis) -> list[Decision]:
    """A decision that the text now agrees with leaves no finding, and still stands."""
    listed = {
        key
        for finding in (*analysis.findings, *analysis.settled)
        if finding.conflict and finding.state is State.DECIDED
        for key in (finding.record, stems(finding.conflict.subject), finding.note.partition(",")[0])
    } - {""}
    standing = standing_decisions(analysis.dossier, own_records.of(analysis.dossier))
    return [x for x in standing if listed.isdisjoint((x.record, stems(x.key.subject), x.note))]
