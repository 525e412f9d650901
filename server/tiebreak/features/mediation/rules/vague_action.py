"""An action item names no owner, or no date.

Each should say what is done, by whom and by when. This is only a sign, since there are many ways
to write those. Items that are not in English are not checked.

```markdown
1. Improve the onboarding.
```

Write, say, `Rewrite the welcome email. Owner: support lead. Timeline: within two weeks.`
"""

import re
from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.analysis import actions_in
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import is_filled
from tiebreak.features.mediation.rules.case import on_conclusions
from tiebreak.findings import Finding, Severity
from tiebreak.text.language import has_other_script
from tiebreak.text.patterns import regex

_UNSET = r"(?![\W_]*(?:tb[acd]|pending|none|n/a)\b|\s*(?:[;.?—–-]|$))"
_OWNER = regex(
    rf"(?i:\b(?:owner|who|responsible|assignee|assigned to|dri)\s*(?:[:=]|\bis\b)?\s*+{_UNSET}\S)"
    r"|@\w|\b(?:C[A-Z]O|VP|PM|QA|HR)\b"
    r"|(?i:\b(?:team|lead|manager|director|head of|officer|engineer|analyst|founder|designer"
    r"|architect|maintainer|counsel|committee|department|chief)s?\b)"
    r"|^[A-Z][\w ]{1,24}(?::| will\b| to\b)|(?:[(,;]| [—–+-]| by) ?[A-Z][a-z]+(?: \w+)? ?[),;—–+]"
)
_DATE = regex(
    rf"(?i:\b(?:timeline|when|due|deadline|date|timing|timeframe)\s*[:=]\s*+{_UNSET}\S)"
    r"|(?i:\b(?:day|week|fortnight|month|quarter|year|hour|sprint|wk)s?\b|\b[QH][1-4]\b"
    r"|\b(?:today|tomorrow|immediately|now|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|\b(?:before|after|until|by the end of) \w)"
    r"|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:r?uary|ch|il|e|y|ust|[eo]m?ber)?\b"
    r"|\b20\d\d\b|\b\d{1,2}[./]\d{1,2}[./]\d{2,4}\b"
)


def findings(conclusion: Conclusion) -> Iterator[Finding]:
    for span, said in actions_in(conclusion).items() if conclusion.is_english else ():
        text = re.sub(r"(?i)^(?:#|No\.?): \d+; |^(?:Action|Step|Task|What)\b[^:]*: ", "", said)
        lacks = [name for name, cue in (("owner", _OWNER), ("date", _DATE)) if not cue.search(text)]
        if lacks and is_filled(said) and not has_other_script(text):
            message = f"This action item seems to have no {' or '.join(lacks)}"
            yield RULE.finding(message, conclusion.at(span))


RULE = Rule("mediation/vague-action", Severity.INFO, __doc__, on_conclusions(findings))
