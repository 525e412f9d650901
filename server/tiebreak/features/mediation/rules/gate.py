"""The gate sums up the other rules, and the envelope that hands it on must say the same."""

from collections.abc import Iterator

from tiebreak.documents.caches import derived
from tiebreak.features.mediation.parser.arithmetic import PARITY
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.envelope import (
    Gate,
    Grade,
    differences_in,
    new_envelope,
    stated_gaps,
    stated_grade,
)
from tiebreak.features.mediation.parser.outcome import winner_of
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules import blockers, sums
from tiebreak.features.mediation.rules.case import Fault, change_to, rule_on
from tiebreak.features.mediation.rules.section import section
from tiebreak.findings import Fix, Severity
from tiebreak.text.phrases import listed

_ESSENTIAL = (Part.ANALYSIS, Part.RECOMMENDATION, Part.VERIFICATION, Part.ANSWER)
_BLOCKING = (
    blockers.unjustified_score,
    blockers.evaluation,
    blockers.missing_question,
    blockers.missing_actions,
    blockers.unapproved_synthesis,
    blockers.pending,
)
_SUMS = sums.weights, sums.score_range, sums.delta, sums.total, sums.standing


@derived
def gate_of(conclusion: Conclusion) -> Gate:
    faults = (fault for check in _BLOCKING for fault in check(conclusion))
    blocking = [fault.message for fault in faults if not fault.is_minor]
    absent = [part for part in conclusion.needs if _lacks_essential(conclusion, part)]
    blocking += [f"There is no {part}" for part in absent]
    if conclusion.is_begun and not blocking:
        blocking.append(f"There is no {listed(conclusion.missing)}")
    return Gate(blocking, [*_gaps(conclusion, absent)], stated_gaps(conclusion))


def _lacks_essential(conclusion: Conclusion, part: Part) -> bool:
    lines = conclusion.lines(part)
    if part is Part.SCORES:
        return not conclusion.table and not any(line.cells for line in lines)
    return part in _ESSENTIAL and not lines


def _gaps(conclusion: Conclusion, absent: list[Part]) -> Iterator[str]:
    """An essential part that is absent is a blocker already."""
    for fault in section(conclusion):
        if not fault.is_minor and not any(part in fault.message for part in absent):
            yield fault.message
    if any(any(check(conclusion)) for check in _SUMS):
        yield "The scores do not add up"
    table, named = conclusion.table, winner_of(conclusion)
    if table and table.is_sound and named and table.favoured not in (None, named, PARITY):
        yield f"The totals favour {table.favoured}, but the recommendation says {named}"
    if differences_in(conclusion):
        yield "The envelope differs from the body"


def lowered_gate(conclusion: Conclusion) -> Iterator[Fault]:
    """A conclusion does not pass its gate, or passes it on conditions.

    The gate is FAIL with any blocker: a team's result or the evaluation is missing, a score or the
    recommendation is unjustified, a key question is left out, there are no action items, or
    Appendix D was not approved. Every other warning is a gap, and all faults in the scores are one.
    So is a stronger team that goes against the totals. One or two gaps make a CONDITIONAL PASS, as
    do gaps that the envelope lists. More make a FAIL.

    ```markdown
    ## Mediated Conclusion
    ```

    This finding is shown on the title, and sums up the others. Mend those to clear it.
    """
    gate = gate_of(conclusion)
    # Gaps that the author has declared need no reminder.
    if reasons := gate.blockers or gate.gaps:
        yield Fault(f"Gate: {gate.summary}. {reasons[0]}", conclusion.title.span)


def envelope(conclusion: Conclusion) -> Iterator[Fault]:
    """The handoff envelope says something other than the conclusion does.

    Whoever takes over may read only the envelope. Its pipeline, mode, stronger team, brief
    compliance, synthesis, number of action items and gate must be those of the body. A gate that is
    stricter than the checks, and a missing envelope, are info.

    ```markdown
    - **Stronger Team**: Beta

    ### Handoff Envelope — MED-01 → Conductor
    - Stronger Team: Alpha
    ```

    The fix copies the body's value into the envelope, or adds an envelope.
    """
    gate, at = gate_of(conclusion), conclusion.place_of(Part.ENVELOPE)
    if Part.ENVELOPE not in conclusion.parts:
        if not conclusion.is_begun:
            fix = Fix("Add the handoff envelope", (new_envelope(conclusion, gate),))
            yield Fault("This conclusion has no handoff envelope", at, [fix], is_minor=True)
        return
    differences = differences_in(conclusion)
    for subject, span, right in differences:
        message = f"{subject} is {span.words} here but {right} in the body"
        yield Fault(message, span, [change_to(right, conclusion, span)])
    stated = stated_grade(conclusion)
    if stated is None:
        if conclusion.is_english:
            yield Fault(f"The envelope has no Gate Check, which should be {gate.grade}", at)
    # A slip in the envelope is mended there, and is no reason to lower its gate as well.
    elif stated[0] is not gate.grade and (gate.blockers or not differences):
        grade, span = stated
        message = f"The gate should be {gate.summary}, not {grade}"
        if grade is Grade.CONDITIONAL and gate.grade is Grade.PASS:
            message = "The gate is CONDITIONAL PASS, but no gap is listed or found"
        is_stricter = [*Grade].index(grade) > [*Grade].index(gate.grade)
        yield Fault(message, span, [change_to(gate.grade, conclusion, span)], is_minor=is_stricter)


RULES = (
    rule_on(Conclusion, "mediation/gate", Severity.INFO, lowered_gate),
    rule_on(Conclusion, "mediation/envelope", Severity.WARNING, envelope),
)
