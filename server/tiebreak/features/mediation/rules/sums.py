"""The scores add up. Together, the faults in them are one gap at the gate."""

from collections.abc import Iterator
from decimal import Decimal

from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.arithmetic import Standing, in_full, standing_of
from tiebreak.features.mediation.parser.conclusion import Case
from tiebreak.features.mediation.rules import derived_cells as cells
from tiebreak.features.mediation.rules.case import Fault, quoted, rule_on
from tiebreak.findings import Fix, Severity

_BOUNDS = {
    Standing.PARITY: "under 0.5",
    Standing.ADVANTAGE: "from 0.5 to 1.5",
    Standing.SIGNIFICANT: "over 1.5",
}


def weights(case: Case) -> Iterator[Fault]:
    """The weights of a scoring table do not make 100%.

    Each dimension needs a weight of 0% or more, and together they make 100%. Fractions such as
    `0.2` are read too, and equal shares may be rounded, as in three times 33%. Until the weights
    are right, the totals are not checked.

    ```markdown
    | Dimension | Weight | Alpha | Beta | Delta |
    |---|---|---|---|---|
    | Evidence Strength | 60% | 8.0 | 6.0 | +2.0 |
    | Originality | 50% | 5.0 | 7.0 | -2.0 |
    ```

    Correct the weight that is wrong.
    """
    for table in case.tables:
        place = (table.total or table.header).weight.span
        unusable = [r for r in table.rows if not r.weight.number or r.weight.number.value < 0]
        for row in unusable:
            yield Fault(f"{row.label.words} needs a weight from 0% to 100%", row.weight.span)
        if not unusable and not table.has_whole_weights:
            whole = in_full(sum(table.weights or (), Decimal()))
            yield Fault(f"The weights add up to {whole}%, not 100%", place)
        elif cells.misstates_whole(table):
            message = f"The weights add up to 100%, not {place.words}"
            yield Fault(message, place, [cells.recompute(case, table)])


def score_range(case: Case) -> Iterator[Fault]:
    """A score is not a number from 0 to 10.

    Every dimension and every key question is scored out of 10. A score such as `75` has usually
    lost its decimal point.

    ```markdown
    | Evidence Strength | 20% | 75 | 7.0 | +0.5 | Alpha cites the contracts themselves. |
    - Scoring: Alpha 16 / Beta 6.0
    ```

    Correct the score. Where it has two digits, a fix puts the point between them.
    """
    scores = [
        (team, row.label.words, cell)
        for table in case.tables
        for row in table.rows
        for team, cell in zip(table.teams, row.scores, strict=True)
    ]
    if conclusion := case.conclusion:
        for number, question in enumerate(questions_in(conclusion), 1):
            scores += [(team, f"key question {number}", cell) for team, cell in question.scores]
    for team, subject, cell in scores:
        if not (cell.is_blank or cell.is_a_score):
            written, meant = cell.span.words, ".".join(cell.span.words)
            fix = Fix(f"Change it to {meant}", (cells.number_edit(case, cell, meant),))
            fixes = [fix] if len(written) == 2 and written.isdecimal() else []
            message = f"{team} scores {quoted(written)} on {subject}, but scores are 0 to 10"
            yield Fault(message, cell.span, fixes)


def delta(case: Case) -> Iterator[Fault]:
    """A delta is not the first score minus the second.

    That holds in each row, and for the totals, where the difference of the rounded totals will do
    too.

    ```markdown
    | Risk Coverage | 20% | 6.0 | 8.5 | +2.5 | Only Beta plans for a late supplier. |
    ```

    The fix recomputes the table.
    """
    for table in case.tables:
        wrongs = [*cells.wrong_deltas(table)]
        fixes = [cells.recompute(case, table)] if wrongs else []
        for wrong in wrongs:
            if wrong.row is not table.total or table.is_sound:
                message = f"The delta for {wrong.row.label.words} should be {wrong.correction}"
                yield Fault(f"{message} ({' minus '.join(table.teams)})", wrong.cell.span, fixes)


def total(case: Case) -> Iterator[Fault]:
    """A weighted total is not the sum of each score times its weight.

    A total may be rounded to the decimals that it shows. Hover on it to see the sum.

    ```markdown
    | Evidence Strength | 50% | 8.0 | 6.0 | +2.0 | Alpha measured it. |
    | Originality | 50% | 5.0 | 7.0 | -2.0 | Beta found a new supplier. |
    | **Weighted Total** | **100%** | **7.5** | **6.5** | **0.0** | |
    ```

    The fix recomputes the table, and adds the row of totals where there is none.
    """
    for table in (each for each in case.tables if each.is_sound):
        for team, wrong in cells.wrong_totals(table):
            message = f"The weighted total of {table.teams[team]} should be {wrong.correction}"
            yield Fault(message, wrong.cell.span, [cells.recompute(case, table)])
        if case.conclusion and table.total is None and table.delta is not None:
            row = cells.new_totals(case, table, table.delta)
            fix = Fix("Add the weighted totals", (row,), safe=True)
            yield Fault("This table has no totals", table.header.label, [fix])


def standing(case: Case) -> Iterator[Fault]:
    """The table claims parity or an advantage that its totals do not show.

    Totals less than 0.5 apart are parity. More than 1.5 apart, they are a significant advantage.

    ```markdown
    | **Weighted Total** | **100%** | **8.1** | **6.2** | **+1.9** | **Parity** |
    ```

    The fix recomputes the table. A claim that is part of a sentence is left for you to reword.
    """
    for table in case.tables:
        if table.delta is None or not table.is_sound:
            continue
        actual = standing_of(table.delta)
        whose = "" if actual is Standing.PARITY else f" for {table.favoured}"
        for claim in cells.wrong_claims(table):
            message = (
                f"The totals are {in_full(abs(table.delta))} apart, which is {actual.value}{whose} "
                f"({_BOUNDS[actual]}), not {quoted(claim.span.words)}"
            )
            yield Fault(message, claim.span, [cells.recompute(case, table)] if claim.is_all else [])


RULES = (
    rule_on(Case, "mediation/weights", Severity.WARNING, weights),
    rule_on(Case, "mediation/range", Severity.WARNING, score_range),
    rule_on(Case, "mediation/delta", Severity.WARNING, delta),
    rule_on(Case, "mediation/total", Severity.WARNING, total),
    rule_on(Case, "mediation/standing", Severity.WARNING, standing),
)
