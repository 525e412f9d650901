"""A conclusion does not pass its gate, or passes it on conditions.

The gate is FAIL with any blocker: a team's result or the evaluation is missing, a score or the
recommendation is unjustified, a key question is left out, there are no action items, or Appendix D
was not approved. Every other warning is a gap, and all faults in the scores are one. So is a
stronger team that goes against the totals. One or two gaps make a CONDITIONAL PASS, as do gaps that
the envelope lists. More make a FAIL.

```markdown
## Mediated Conclusion
```

This finding is shown on the title, and sums up the others. Mend those to clear it.
"""

from collections.abc import Iterator

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.arithmetic import PARITY
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.envelope import Grade, differences_in, stated_gaps
from tiebreak.features.mediation.parser.outcome import winner_of
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules import (
    delta,
    evaluation,
    missing_actions,
    missing_question,
    pending,
    section,
    standing,
    total,
    unapproved_synthesis,
    unjustified_score,
    weights,
)
from tiebreak.features.mediation.rules import range as score_range
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.findings import Finding, Severity
from tiebreak.text.phrases import counted, listed

MAX_GAPS = 2
_ESSENTIAL = (Part.ANALYSIS, Part.SCORES, Part.RECOMMENDATION, Part.VERIFICATION, Part.ANSWER)


class Gate(Struct, frozen=True):
    blockers: tuple[str, ...]
    gaps: tuple[str, ...]  # that the checks found
    declared: tuple[str, ...]  # the gaps that the envelope lists

    @property
    def all_gaps(self) -> list[str]:
        return [*dict.fromkeys((*self.gaps, *self.declared))]

    @property
    def grade(self) -> Grade:
        if self.blockers or len(self.gaps) > MAX_GAPS:
            return Grade.FAIL
        return Grade.CONDITIONAL if self.gaps or self.declared else Grade.PASS

    @property
    def summary(self) -> str:
        counts = {"blocker": len(self.blockers), "gap": len(self.all_gaps)}
        parts = [counted(count, noun) for noun, count in counts.items() if count]
        return f"{self.grade} ({', '.join(parts)})" if parts else self.grade


@derived
def gate_of(conclusion: Conclusion) -> Gate:
    blocking = (evaluation, missing_question, missing_actions, unapproved_synthesis)
    blockers = _warnings(
        *unjustified_score.findings(conclusion),
        *(finding for rule in blocking for finding in rule.findings(conclusion)),
    )
    blockers += [finding.message for finding in pending.findings(conclusion)]
    table = conclusion.table
    had = {part for part in _ESSENTIAL if conclusion.lines(part)} - {Part.SCORES}
    had |= {Part.SCORES} if table or any(x.cells for x in conclusion.lines(Part.SCORES)) else set()
    absent = [part for part in conclusion.needs if part in _ESSENTIAL and part not in had]
    blockers += [f"There is no {part}" for part in absent]
    gaps = [
        message
        for message in _warnings(*section.findings(conclusion))
        if not any(part in message for part in absent)
    ]
    if conclusion.is_begun:
        blockers = blockers or [f"There is no {listed(conclusion.missing)}"]
    sums = table and any(
        any(x.findings(conclusion, table)) for x in (weights, delta, total, standing)
    )
    if sums or any(score_range.findings(conclusion)):
        gaps.append("The scores do not add up")
    favoured, named = table and table.is_sound and table.favoured, winner_of(conclusion)
    if favoured and named and favoured not in (named, PARITY):
        gaps.append(f"The totals favour {favoured}, but the recommendation says {named}")
    if differences_in(conclusion):
        gaps.append("The envelope differs from the body")
    return Gate((*blockers,), (*gaps,), (*stated_gaps(conclusion),))


def _warnings(*found: Finding) -> list[str]:
    return [finding.message for finding in found if finding.severity is Severity.WARNING]


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    gate = gate_of(conclusion)
    # Gaps that the author has declared need no reminder.
    if gate.blockers or gate.gaps:
        message = f"Gate: {gate.summary}. {(*gate.blockers, *gate.gaps)[0]}"
        yield RULE.finding(message, conclusion.at(conclusion.title.span))


RULE = Rule("mediation/gate", Severity.INFO, __doc__, on_conclusions(findings))
