"""Joins the model's answers in the two orders. All arithmetic is done here."""

from collections.abc import Sequence
from decimal import Decimal

from tiebreak.features.mediation.flows import tasks
from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.mediator import NEITHER, Answer, Mediator
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.arithmetic import PARITY, as_text, standing_in_words
from tiebreak.features.mediation.parser.blanks import appended, level_of
from tiebreak.features.mediation.parser.lines import is_filled
from tiebreak.features.mediation.parser.outline import MAX_LEVEL, Part
from tiebreak.features.mediation.parser.scoring import Row, Table
from tiebreak.features.mediation.parser.standing import claims_about
from tiebreak.features.mediation.rules.derived_cells import number_edit, recomputed, restated
from tiebreak.findings import Edit, Location
from tiebreak.text.escaping import escape_markdown
from tiebreak.workspace.templates import Markdown, render

_ORDERS = "Orders disagreed on"


async def with_comparison(draft: Draft, mediator: Mediator, index: int) -> tuple[Draft, list[int]]:
    """Also gives the teams that, in both orders, were found not to address the question."""
    inputs, question = mediator.inputs, questions_in(draft.conclusion)[index]
    answers = await mediator.in_both_orders(
        tasks.comparing(index + 1, question.wording, inputs.is_scored)
    )
    silent = [team for team in (0, 1) if all(a.text("covers", team) == "NO" for a in answers)]
    stronger = agreed(answers)
    evaluation = {
        "Stronger position": "Comparable" if stronger is None else stronger,
        "Justification": reasons(answers, "reason", inputs.names, is_split(answers)),
    }
    notes = [split_in_words(answers, inputs.names)] if is_split(answers) else []
    if inputs.is_scored:
        means = (f"{inputs.names[t]} {as_text(_mean(answers, 'score', t))}" for t in (0, 1))
        evaluation["Scoring"] = " / ".join(means)
        if (given := _scores(answers, "score"))[0] != given[1]:
            shown = (" / ".join(map(str, each)) for each in given)
            notes.append(f"The scores were {_by_order(inputs.names, *shown)}.")
    if notes:
        evaluation["The orders disagreed"] = " ".join(notes)
    level = (question.heading.level or level_of(draft.conclusion) + 1) + 1
    body = render(
        "mediation/question.md",
        below=Markdown("#" * min(level, MAX_LEVEL)),
        names=inputs.names,
        positions=[_position(answers, team, team in silent) for team in (0, 1)],
        evaluation=evaluation.items(),
    )
    return draft.with_question(index, body), silent


async def with_scores(draft: Draft, mediator: Mediator, chosen: Sequence[int]) -> Draft:
    """Scores these rows afresh, and leaves the others' cells as they are."""
    table, names = _table(draft), mediator.inputs.names
    rows = [table.rows[index] for index in chosen]
    answers = await mediator.in_both_orders(tasks.scoring([row.label.words for row in rows]))
    chapter = draft.conclusion.parts.get(Part.SCORES)
    edits = [*draft.mark_on(chapter.heading)] if chapter else []
    below, split = [], []
    for number, row in enumerate(rows, 1):
        for team, cell in enumerate(row.scores):
            mean = as_text(_mean(answers, f"score_{number}", team), comma=table.has_commas)
            edits.append(number_edit(draft.case, cell, mean))
        given = _scores(answers, f"score_{number}")
        is_turned = len({(first > second) - (first < second) for first, second in given}) > 1
        reason = escape_markdown(reasons(answers, f"reason_{number}", names, is_turned))
        if row.notes:
            edits.append(draft.case.edit(row.notes[-1], reason))
        else:
            below.append(f"- {escape_markdown(row.label.words)}: {reason}")
        if given[0] != given[1]:
            split.append([row.label.words, *(f"{names[0]} {a}, {names[1]} {b}" for a, b in given)])
    if chapter and below:
        edits.append(appended(draft.conclusion, Part.SCORES, "\n".join(below)))
    draft = _summed(draft.edited(edits))
    return _with_disagreements(draft, rows, split) if chapter else draft


def agreed(answers: Sequence[Answer]) -> str | None:
    """The team that is stronger whichever is read first."""
    first = answers[0].text("stronger")
    return None if first == NEITHER or is_split(answers) else first


def is_split(answers: Sequence[Answer]) -> bool:
    return answers[0].text("stronger") != answers[1].text("stronger")


def split_in_words(answers: Sequence[Answer], names: Sequence[str]) -> str:
    return f"The stronger was {_by_order(names, *(each.text('stronger') for each in answers))}."


def reasons(answers: Sequence[Answer], field: str, names: Sequence[str], gives_both: bool) -> str:
    if not gives_both:
        return answers[0].text(field)
    return " ".join(f"With {names[a.order[0]]} first: {a.text(field)}" for a in answers)


def _by_order(names: Sequence[str], first: str, second: str) -> str:
    return f"{first} with {names[0]} read first, and {second} with {names[1]} read first"


def _scores(answers: Sequence[Answer], field: str) -> list[list[int]]:
    return [[int(answer.values[field, team]) for team in (0, 1)] for answer in answers]


def _mean(answers: Sequence[Answer], field: str, team: int) -> Decimal:
    return Decimal(sum(each[team] for each in _scores(answers, field))) / len(answers)


def _position(answers: Sequence[Answer], team: int, is_silent: bool) -> list[tuple[str, str]]:
    """Each team is summed up from the reading in which it came first."""
    labels = {"Thesis": "thesis", "Evidence": "evidence", "Conclusions": "conclusion"}
    for answer in () if is_silent else (answers[team], answers[1 - team]):
        said = [(label, answer.text(field, team)) for label, field in labels.items()]
        if given := [(label, text) for label, text in said if text]:
            return given
    return [("Thesis", "No answer to this question was found in its report.")]


def _table(draft: Draft) -> Table:
    assert draft.conclusion.table
    return draft.conclusion.table


def _summed(draft: Draft) -> Draft:
    draft = draft.edited(recomputed(draft.case, _table(draft)))
    table = _table(draft)
    if table.delta is None or table.total is None or not table.total.notes:
        return draft
    note = table.total.notes[-1]
    if not is_filled(note.words):
        standing = standing_in_words(table.delta, [*map(escape_markdown, table.teams)])
        return draft.edited([draft.case.edit(note, f"**{standing}**")])
    # `Advantage` is not wrong of a lead that has become significant, but it no longer says all.
    claims = (c for c in claims_about(table) if c.is_all and PARITY not in c.span.words)
    return draft.edited(restated(draft.case, table, claim) for claim in claims)


def _with_disagreements(draft: Draft, rows: Sequence[Row], split: list[list[str]]) -> Draft:
    """A second table, which keeps what it said of the rows that were not scored again."""
    conclusion, redone = draft.conclusion, {row.label.words for row in rows}
    lines = conclusion.lines(Part.SCORES)
    old = [x for x in lines if x.cells and (x.header or x).cells[0].words == _ORDERS]
    kept = [[cell.words for cell in x.cells] for x in old[1:] if x.cells[0].words not in redone]
    text = render("mediation/orders.md", title=_ORDERS, names=conclusion.teams, rows=kept + split)
    text = text.strip() if kept or split else ""
    if not old:
        return draft.edited([appended(conclusion, Part.SCORES, text)] if text else [])
    first, last = conclusion.at(old[0].span), conclusion.at(old[-1].span)
    lines_above = draft.document.source.lines[: first.line - 1]
    above = max(number for number, line in enumerate(lines_above, 1) if line.strip())
    start = above, len(lines_above[above - 1]) + 1
    at = Location(first.path, *start, last.end_line, last.end_column)
    return draft.edited([Edit(at, f"\n\n{text}" if text else "")])
