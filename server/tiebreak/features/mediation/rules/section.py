"""A conclusion lacks a section that its mode needs.

A Mediated Conclusion has the sections 0 to 9. It needs the Scoring Table unless its mode is
Qualitative. In Weighted Scoring, the Areas of Agreement and Divergence are only suggested. An
Express Verification has Parameters, Verification with five criteria, Answer to Main Question and
Action Items. A draft that has hardly begun gets a single info.

```markdown
- Evaluation Mode: Weighted Scoring

### 1. Comparative Analysis
### 3. Strengths and Weaknesses
```

The fix adds the section in its place, with blanks to fill in.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.blanks import CRITERIA
from tiebreak.features.mediation.parser.brief import Mode
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import is_filled, is_pending
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions, quoted
from tiebreak.findings import Finding, Fix, Severity
from tiebreak.text.phrases import listed

_NARRATIVE = (Part.AGREEMENT, Part.DIVERGENCE)


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    at = conclusion.at(conclusion.title.span)
    if conclusion.is_begun:
        message = f"This conclusion does not have {listed(conclusion.missing)} yet"
        yield RULE.finding(message, at, severity=Severity.INFO)
        return
    for part in conclusion.needs:
        is_optional = part in _NARRATIVE and conclusion.mode is Mode.WEIGHTED
        severity = Severity.INFO if is_optional else None
        if part is Part.ACTIONS:
            continue  # it has a rule of its own
        if part in conclusion.missing:
            name = conclusion.frame.title(part) if conclusion.is_express else part
            fix = Fix(f"Add {name}", (conclusion.inserted(part),))
            yield RULE.finding(f"The section {name} is missing", at, fixes=[fix], severity=severity)
        elif part in conclusion.parts and not conclusion.lines(part):
            place = conclusion.place_of(part)
            yield RULE.finding(f"The section {part} is empty", place, severity=severity)
    if conclusion.is_express:
        yield from _criteria(conclusion)
    else:
        yield from _mode(conclusion)


def _mode(conclusion: Conclusion) -> Iterator[Finding]:
    mode, stated = conclusion.mode, conclusion.stated_mode
    at = conclusion.at(stated or conclusion.heading(Part.PARAMETERS).span)
    is_checked = conclusion.is_english and conclusion.lines(Part.PARAMETERS)
    if mode is None and is_checked and not (stated and is_pending(stated.words)):
        yield RULE.finding("Give the Evaluation Mode: Weighted Scoring, Qualitative or Both", at)
    if mode is not Mode.QUALITATIVE and conclusion.lines(Part.SCORES) and not conclusion.table:
        has_rows = any(line.cells for line in conclusion.lines(Part.SCORES))
        message = "No table here has a weight and two teams' scores, so no sum is checked"
        severity = None if mode and not has_rows else Severity.INFO
        yield RULE.finding(message, conclusion.place_of(Part.SCORES), severity=severity)


def _criteria(conclusion: Conclusion) -> Iterator[Finding]:
    lines = conclusion.lines(Part.VERIFICATION)
    for name, ratings in CRITERIA.items() if lines and conclusion.is_english else ():
        stated = conclusion.field(Part.VERIFICATION, name.lower())
        if stated is None:
            at = conclusion.place_of(Part.VERIFICATION)
            yield RULE.finding(f"The criterion {name} is missing", at)
            continue
        given = [rating for rating in ratings if rating.lower() in stated.words.lower()]
        if len(given) != 1 and not is_pending(stated.words):
            instead = f", not {quoted(stated.words)}" if is_filled(stated.words) else ""
            choices = f"{', '.join(ratings[:-1])} or {ratings[-1]}"
            yield RULE.finding(f"Rate {name} as {choices}{instead}", conclusion.at(stated))


RULE = Rule("mediation/section", Severity.WARNING, __doc__, on_conclusions(findings))
