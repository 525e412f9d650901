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
from tiebreak.features.mediation.parser.blanks import CRITERIA, blank_part, inserted, title_of
from tiebreak.features.mediation.parser.conclusion import Conclusion, Mode
from tiebreak.features.mediation.parser.lines import is_filled, is_pending
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.parser.scoring import MAX_ROWS
from tiebreak.features.mediation.rules.case import Case, on_conclusions, quoted
from tiebreak.findings import Finding, Fix, Severity
from tiebreak.text.phrases import listed

_NARRATIVE = (Part.AGREEMENT, Part.DIVERGENCE)


def findings(case: Case, conclusion: Conclusion) -> Iterator[Finding]:
    at = case.at(conclusion.title.span)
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
            name = title_of(part, is_express=True) if conclusion.is_express else part
            fix = Fix(f"Add {name}", (inserted(conclusion, part, blank_part(conclusion, part)),))
            yield RULE.finding(f"The section {name} is missing", at, fixes=[fix], severity=severity)
        elif part in conclusion.parts and not conclusion.lines(part):
            place = case.at(conclusion.heading(part))
            yield RULE.finding(f"The section {part} is empty", place, severity=severity)
    if conclusion.is_express:
        yield from _criteria(case, conclusion)
    else:
        yield from _mode(case, conclusion)


def _mode(case: Case, conclusion: Conclusion) -> Iterator[Finding]:
    mode, stated = conclusion.mode, conclusion.stated_mode
    at = case.at(stated or conclusion.heading(Part.PARAMETERS))
    is_checked = conclusion.is_english and conclusion.lines(Part.PARAMETERS)
    if mode is None and is_checked and not (stated and is_pending(stated.words)):
        yield RULE.finding("Give the Evaluation Mode: Weighted Scoring, Qualitative or Both", at)
    if mode is not Mode.QUALITATIVE and conclusion.lines(Part.SCORES) and not conclusion.table:
        has_rows = any(line.cells for line in conclusion.lines(Part.SCORES))
        shape = f"a weight and two teams' scores in up to {MAX_ROWS} rows"
        message = f"No table here has {shape}, so no sum is checked"
        severity = None if mode and not has_rows else Severity.INFO
        yield RULE.finding(message, case.at(conclusion.heading(Part.SCORES)), severity=severity)


def _criteria(case: Case, conclusion: Conclusion) -> Iterator[Finding]:
    lines = conclusion.lines(Part.VERIFICATION)
    for name, ratings in CRITERIA.items() if lines and conclusion.is_english else ():
        stated = conclusion.field(Part.VERIFICATION, name.lower())
        if stated is None:
            at = case.at(conclusion.heading(Part.VERIFICATION))
            yield RULE.finding(f"The criterion {name} is missing", at)
            continue
        given = [rating for rating in ratings if rating.lower() in stated.words.lower()]
        if len(given) != 1 and not is_pending(stated.words):
            instead = f", not {quoted(stated.words)}" if is_filled(stated.words) else ""
            choices = f"{', '.join(ratings[:-1])} or {ratings[-1]}"
            yield RULE.finding(f"Rate {name} as {choices}{instead}", case.at(stated))


RULE = Rule("mediation/section", Severity.WARNING, __doc__, on_conclusions(findings))
