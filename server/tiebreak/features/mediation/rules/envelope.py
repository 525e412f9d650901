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
from tiebreak.features.mediation.parser.blanks import headed, inserted, level_of
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.envelope import TITLE, Grade, stated_grade
from tiebreak.features.mediation.parser.lines import PENDING, is_filled
from tiebreak.features.mediation.parser.outcome import approval_of, proposal_of, winner_of
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import Case, on_conclusions
from tiebreak.features.mediation.rules.gate import Gate, gate_of
from tiebreak.features.mediation.rules.summary import differences_in
from tiebreak.findings import Edit, Finding, Fix, Severity
from tiebreak.text.escaping import escape_markdown


def findings(case: Case, conclusion: Conclusion) -> Iterator[Finding]:
    gate = gate_of(case, conclusion)
    if Part.ENVELOPE not in conclusion.parts:
        if not conclusion.is_begun:
            fix = Fix("Add the handoff envelope", (new_envelope(conclusion, gate),))
            at, message = case.at(conclusion.title.span), "This conclusion has no handoff envelope"
            yield RULE.finding(message, at, fixes=[fix], severity=Severity.INFO)
        return
    differences = differences_in(conclusion)
    for each in differences:
        edit = case.edit(each.stated, escape_markdown(each.right))
        fix = Fix(f"Say {each.right}, as the body does", (edit,))
        message = f"{each.subject} is {each.stated.words} here but {each.right} in the body"
        yield RULE.finding(message, case.at(each.stated), fixes=[fix])
    stated = stated_grade(conclusion)
    if stated is None:
        if conclusion.is_english:
            at = case.at(conclusion.heading(Part.ENVELOPE))
            yield RULE.finding(f"The envelope has no Gate Check. It is {gate.grade}", at)
    # A slip in the envelope is mended there, and is no reason to lower its gate as well.
    elif stated[0] is not gate.grade and (gate.blockers or not differences):
        grade, span = stated
        message = f"The gate is {gate.summary}, not {grade}"
        if grade is Grade.CONDITIONAL and gate.grade is Grade.PASS:
            message = "A CONDITIONAL PASS should list its gaps. The checks find none"
        fix = Fix(f"Say {gate.grade}", (case.edit(span, gate.grade),))
        severity = None if grade.is_better_than(gate.grade) else Severity.INFO
        yield RULE.finding(message, case.at(span), fixes=[fix], severity=severity)


def new_envelope(conclusion: Conclusion, gate: Gate) -> Edit:
    """All of it is read from the body, so the two agree."""
    count = count_of_actions(conclusion)
    gaps = [f"- {escape_markdown(gap)}" for gap in gate.all_gaps]
    made = "Express Verification" if conclusion.is_express else "Mediated Conclusion"
    parameters = {**_parameters(conclusion), "Action Items": str(count or PENDING)}
    blocks = [
        "**Type:** Forward",
        f"**Mode:** {'Quick' if conclusion.is_express else 'Full'}",
        f"**Gate Check:** {gate.grade}",
        f"**Artifacts:**\n\n- {made}" + "\n- Synthesis Proposal" * (not conclusion.is_express),
        *(["**Gaps:**", "\n".join(gaps)] if gaps else []),
        "**Task for Conductor:** Pass it on, unless the gate fails.",
        "**Key Parameters:**",
        "\n".join(f"- {label}: {value}" for label, value in parameters.items()),
    ]
    text = headed(level_of(conclusion), TITLE, "\n\n".join(blocks))
    return inserted(conclusion, Part.ENVELOPE, text)


def _parameters(conclusion: Conclusion) -> dict[str, str]:
    if conclusion.is_express:
        return {}
    winner, proposal = winner_of(conclusion), proposal_of(conclusion)
    compliance = conclusion.field(Part.PARAMETERS, "brief compliance")
    given = {
        "Evaluation Mode": conclusion.mode.written if conclusion.mode else PENDING,
        "Stronger Team": escape_markdown(winner) if winner else PENDING,
    }
    if compliance and is_filled(compliance.words):
        grades = " | ".join(map(escape_markdown, compliance.words.split("|")))
        given["Brief Compliance"] = grades.replace(escape_markdown(PENDING), PENDING)
    proposed = f"Proposed {proposal.words} | " if proposal else ""
    return {**given, "Synthesis": f"{proposed}Status: {approval_of(conclusion)}"}


RULE = Rule("mediation/envelope", Severity.WARNING, __doc__, on_conclusions(findings))
