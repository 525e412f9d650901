"""The handoff envelope says something other than the conclusion does.

Whoever takes over may read only the envelope. Its pipeline, mode, stronger team, brief compliance,
synthesis, number of action items and gate must be those of the body. A gate that is stricter than
the checks, and a missing envelope, are info.

```markdown
- **Stronger Team**: Beta

### Handoff Envelope — MED-01 → Conductor
- Stronger Team: Alpha
```

The fix copies the body's value into the envelope, or adds an envelope.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import count_of_actions
from tiebreak.features.mediation.parser.blanks import bullets, fields
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.envelope import Grade, differences_in, stated_grade
from tiebreak.features.mediation.parser.fields import PENDING
from tiebreak.features.mediation.parser.outcome import approval_of, proposal_of, winner_of
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.features.mediation.rules.gate import Gate, gate_of
from tiebreak.findings import Edit, Finding, Fix, Severity
from tiebreak.text.escaping import escape_markdown


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    gate = gate_of(conclusion)
    if Part.ENVELOPE not in conclusion.parts:
        if not conclusion.is_begun:
            fix = Fix("Add the handoff envelope", (new_envelope(conclusion, gate),))
            at, message = (
                conclusion.at(conclusion.title.span),
                "This conclusion has no handoff envelope",
            )
            yield RULE.finding(message, at, fixes=[fix], severity=Severity.INFO)
        return
    differences = differences_in(conclusion)
    for each in differences:
        edit = conclusion.edit(each.stated, escape_markdown(each.right))
        fix = Fix(f"Change it to {each.right}", (edit,))
        message = f"{each.subject} is {each.stated.words} here but {each.right} in the body"
        yield RULE.finding(message, conclusion.at(each.stated), fixes=[fix])
    stated = stated_grade(conclusion)
    if stated is None:
        if conclusion.is_english:
            at = conclusion.place_of(Part.ENVELOPE)
            yield RULE.finding(f"The envelope has no Gate Check, which should be {gate.grade}", at)
    # A slip in the envelope is mended there, and is no reason to lower its gate as well.
    elif stated[0] is not gate.grade and (gate.blockers or not differences):
        grade, span = stated
        message = f"The gate should be {gate.summary}, not {grade}"
        if grade is Grade.CONDITIONAL and gate.grade is Grade.PASS:
            message = "The gate is CONDITIONAL PASS, but no gap is listed or found"
        fix = Fix(f"Change it to {gate.grade}", (conclusion.edit(span, gate.grade),))
        severity = None if [*Grade].index(grade) < [*Grade].index(gate.grade) else Severity.INFO
        yield RULE.finding(message, conclusion.at(span), fixes=[fix], severity=severity)


def new_envelope(conclusion: Conclusion, gate: Gate) -> Edit:
    """All of it is read from the body, so the two agree."""
    proposal, is_full = proposal_of(conclusion), not conclusion.is_express
    compliance = conclusion.field(Part.PARAMETERS, "brief compliance")
    proposed = f"Proposed {proposal.words} | " if proposal else ""
    summary = {
        "Evaluation Mode": conclusion.mode.written if conclusion.mode else PENDING,
        "Stronger Team": winner_of(conclusion) or PENDING,
        "Brief Compliance": compliance.words if compliance else "",
        "Synthesis": f"{proposed}Status: {approval_of(conclusion)}",
    }
    count = {"Action Items": str(count_of_actions(conclusion) or PENDING)}
    made = ["Mediated Conclusion", "Synthesis Proposal"] if is_full else ["Express Verification"]
    blocks = [
        "**Type:** Forward",
        f"**Mode:** {'Full' if is_full else 'Quick'}",
        f"**Gate Check:** {gate.grade}",
        f"**Artifacts:**\n\n{bullets(made)}",
        *([f"**Gaps:**\n\n{bullets(gate.all_gaps)}"] if gate.all_gaps else []),
        "**Task for Conductor:** Pass this on, unless the gate fails.",
        "**Key Parameters:**",
        fields(summary | count if is_full else count).replace(r" \| ", " | "),
    ]
    return conclusion.inserted(Part.ENVELOPE, "\n\n".join(blocks))


RULE = Rule("mediation/envelope", Severity.WARNING, __doc__, on_conclusions(findings))
