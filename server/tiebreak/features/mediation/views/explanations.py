"""What an editor shows of a conclusion: its sums, its gate, and what can be done next."""

from collections.abc import Iterator
from decimal import Decimal

from tiebreak.features.mediation.flows.sections import pieces_of
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.arithmetic import in_full, standing_in_words
from tiebreak.features.mediation.parser.conclusion import Case, Conclusion
from tiebreak.features.mediation.parser.outcome import Approval, approval_of, has_appendix
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.features.mediation.rules.gate import gate_of
from tiebreak.findings import Location
from tiebreak.session.views import Offer
from tiebreak.text.escaping import escape_markdown, shortened


def explanations(case: Case) -> Iterator[tuple[Location, str]]:
    """Places, each with its Markdown."""
    for table in case.tables:
        for team, cell in enumerate(table.total.scores if table.total else ()):
            if (total := table.total_of(team)) is not None:
                yield case.at(cell.span), _sum(table, team, total)
        if table.total and table.total.delta and table.delta is not None:
            first, second = (in_full(table.total_of(team) or Decimal()) for team in (0, 1))
            standing = escape_markdown(standing_in_words(table.delta, table.teams))
            text = f"{first} − {second} = **{in_full(table.delta)}**. {standing}."
            limits = "Under 0.5 is parity, and over 1.5 a significant advantage."
            yield case.at(table.total.delta.span), f"{text}\n\n{limits}"
    if isinstance(case, Conclusion):
        gate = gate_of(case)
        reasons = [f"Blocker: {each}" for each in gate.blockers]
        reasons += [f"Gap: {each}" for each in gate.all_gaps]
        listed = (f"- {escape_markdown(shortened(x, 300))}" for x in reasons)
        text = "\n".join([f"**Gate: {gate.summary}**\n", *listed])
        yield case.at(case.title.span), text.strip()


def _sum(table: Table, team: int, total: Decimal) -> str:
    weights = table.weights or []
    whole = sum(weights, Decimal())
    terms = zip(table.rows, table.scores_of(team) or (), weights, strict=True)
    lines = [
        f"- {escape_markdown(shortened(row.label.words, 80))}: {score} × {in_full(weight)}% "
        f"= {in_full(score * weight / whole)}"
        for row, score, weight in terms
    ]
    shares = "" if whole == 100 else f", with each weight as a share of {in_full(whole)}%"
    title = f"Weighted total of {escape_markdown(table.teams[team])}: **{in_full(total)}**{shares}"
    return "\n".join([title, "", *lines])


def answers_for(conclusion: Conclusion) -> Iterator[tuple[Location, Offer]]:
    """On the proposal's heading. An appendix that was written unasked has its rule's fixes."""
    if Part.PROPOSAL in conclusion.parts and not has_appendix(conclusion):
        at = conclusion.at(conclusion.place_of(Part.PROPOSAL))
        yield at, Offer("Approve and write Appendix D", "answerAppendix", (True,))
        if approval_of(conclusion) is Approval.PENDING:
            yield at, Offer("Decline Appendix D", "answerAppendix", (False,))


def revisions_for(conclusion: Conclusion) -> Iterator[tuple[Location, Offer]]:
    """On each heading, and on each row of scores. An editor that can may ask for the remarks."""
    parts = {piece.part for piece in pieces_of(conclusion)} & {*conclusion.parts}
    places = {str(part): conclusion.place_of(part) for part in parts}
    places |= {
        f"Key Question {n}": each.heading.span for n, each in enumerate(questions_in(conclusion), 1)
    }
    if conclusion.table:
        places |= {row.label.words: row.label for row in conclusion.table.rows}
    for title, span in places.items():
        yield conclusion.at(span), Offer(f"Revise {title}…", "reviseConclusion", ([title], ""))
