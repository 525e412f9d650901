"""The length of a report is given as a reason.

What counts is the quality of the evidence and of the argument. Only the mediator's own words are
read, and a sentence that sets length aside is left alone.

```markdown
- **Justification**: Alpha wins because its report is twice as long.
```

Say what the report shows, and not how much of it there is.
"""

import re
from collections.abc import Iterator

from tiebreak.documents.lines import inside, shown
from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import on_conclusions, quoted
from tiebreak.findings import Finding, Severity
from tiebreak.text.patterns import regex

_TEXT = r"(?:report|analysis|document|write-?up|text|submission|answer)"
_SIZE = r"(?:longer|shorter|lengthier|wordier|(?:twice|half|\w+ times) (?:as long|the length))"
_DEGREE = r"(?:(?:much|far|simply|clearly|considerably|the) )*"
_LENGTH = (
    rf"\b{_SIZE}(?:,? (?:and )?more \w+)? {_TEXT}"
    rf"|\b(?:{_TEXT}|TEAM) (?:is|was) {_DEGREE}{_SIZE}(?![ -]term)"
    r"|\b(?:more|fewer) (?:pages|words|text)\b|\bwrote (?:\w+ )?(?:more|less|\d[\d,]* \w+)"
    r"|\b\d[\d,]*[ -](?:lines|pages|words)(?= (?:vs|versus|against|to|compared))"
    rf"|\b(?:word|page) count|\b(?:volume|amount) of text|\b{_TEXT}(?:'s)? length"
    rf"|\blength of (?:its|the|their) {_TEXT}"
)
_SETS_ASIDE = regex(
    r"\b(?:not|no|never|despite|although|though|but|yet|regardless|irrespective|ignor\w+|without"
    r"|rather than)\b",
    re.IGNORECASE,
)
_JUDGING = (Part.SCORES, Part.STRENGTHS, Part.RECOMMENDATION, Part.VERIFICATION)


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    lines = [line for question in questions_in(conclusion) for line in question.evaluation]
    lines += [line for part in _JUDGING for line in conclusion.lines(part)]
    pattern = _LENGTH.replace("TEAM", "|".join(map(re.escape, conclusion.teams)))
    for line in lines:
        text = shown(line.span)
        if found := re.search(pattern, text, re.IGNORECASE):
            before, after = text[: found.start()].rpartition(". ")[2], text[found.end() :]
            if not _SETS_ASIDE.search(before + after.partition(". ")[0]):
                span = inside(line.span, found)
                message = (
                    f"{quoted(span.words)} judges a report by its length, and not by its evidence"
                )
                yield RULE.finding(message, conclusion.at(span))


RULE = Rule("mediation/length-bias", Severity.INFO, __doc__, on_conclusions(findings))
