"""A score has no justification.

Nobody can check or repeat a bare number, so this fails the gate. The reason may stand in the row,
or in a line of the same section that names the dimension. An Express Verification needs a comment
on each status in the same way.

```markdown
| Evidence Strength | 20% | 8.0 | 6.5 | +1.5 | |
```

Write a sentence or two on what in the reports earns each score.
"""

from collections.abc import Iterator, Sequence

from tiebreak.documents.lines import Line
from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser.conclusion import Case
from tiebreak.features.mediation.parser.fields import is_filled, value_at
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.parser.scoring import Row, Table
from tiebreak.features.mediation.rules.case import on_cases
from tiebreak.findings import Finding, Severity
from tiebreak.text.patterns import regex

_WORD = regex(r"[^\W\d_]{2,}")


def findings(case: Case) -> Iterator[Finding]:
    conclusion = case.conclusion
    prose = [line for line in conclusion.lines(Part.SCORES) if not line.cells] if conclusion else []
    for table in case.tables:
        # Outside a conclusion, the reasons of a table with no column for them could be anywhere.
        for row in table.rows if conclusion or table.header.notes else ():
            if any(cell.number for cell in row.scores) and not _is_justified(table, row, prose):
                message = f"The scores for {row.label.words} have no justification"
                yield RULE.finding(message, case.at(row.label))
    for line in conclusion.lines(Part.VERIFICATION) if conclusion else ():
        said = [is_filled(cell.words) for _, cell in line.cells[1:]]
        if said[:1] == [True] and not any(said[1:]):
            message = f"The status of {line.cells[0][1].words} has no comment to justify it"
            yield RULE.finding(message, case.at(line.cells[0][1]))


def _is_justified(table: Table, row: Row, prose: Sequence[Line]) -> bool:
    named = {word.lower() for word in _WORD.findall(" ".join((row.label.words, *table.teams)))}

    def says_more(words: str) -> bool:
        return is_filled(words) and any(w.lower() not in named for w in _WORD.findall(words))

    own = {word.lower() for word in _WORD.findall(row.label.words)}
    about = [
        value_at(prose, at).words if line.label or line.stands_out else line.text
        for at, line in enumerate(prose)
        if own & {*_WORD.findall(line.label or line.text.lower()[: len(row.label.words) + 8])}
    ]
    return any(map(says_more, (*(note.words for note in row.notes), *about)))


RULE = Rule("mediation/unjustified-score", Severity.WARNING, __doc__, on_cases(findings))
