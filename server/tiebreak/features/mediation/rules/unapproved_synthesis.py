"""Appendix D is written, and nothing says that the user approved it.

A mediator only proposes the synthesis of both reports. One that was not asked for fails the gate.
Approval is a line such as `Status: Approved` in the proposal, the appendix or the envelope.

```markdown
- User Request: "Approve Appendix D? Approved / Skip"

### Appendix D: Synthesis
Take Alpha's schedule with Beta's budget.
```

If you are that user, one fix records your approval. The other removes the appendix.
"""

from collections.abc import Iterator

from tiebreak.documents.spans import Span
from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.outcome import (
    Approval,
    approval_of,
    has_appendix,
    status_edits,
)
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.findings import Edit, Finding, Fix, Severity


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    approval = approval_of(conclusion)
    if not has_appendix(conclusion) or approval is Approval.APPROVED:
        return
    sections = conclusion.parts[Part.APPENDIX]
    removal = tuple(Edit(conclusion.at(Span(each, 0, len(each.text))), "") for each in sections)
    fixes = [
        Fix("Record that I approve Appendix D", status_edits(conclusion, Approval.APPROVED)),
        Fix("Remove Appendix D", removal),
    ]
    why = "it was declined" if approval is Approval.DECLINED else "no approval is recorded"
    at = conclusion.place_of(Part.APPENDIX)
    yield RULE.finding(f"Appendix D is written, but {why}", at, fixes=fixes)


RULE = Rule("mediation/unapproved-synthesis", Severity.WARNING, __doc__, on_conclusions(findings))
