"""A conclusion has all that is essential. Each warning, and each blank, fails the gate."""

from collections.abc import Iterator, Sequence

from tiebreak.documents.lines import Line
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser import outcome
from tiebreak.features.mediation.parser.analysis import Question, count_of_actions, questions_in
from tiebreak.features.mediation.parser.arithmetic import number_in
from tiebreak.features.mediation.parser.conclusion import Case, Conclusion
from tiebreak.features.mediation.parser.coverage import coverage_of
from tiebreak.features.mediation.parser.fields import is_filled, is_given, path_at, value_at
from tiebreak.features.mediation.parser.outcome import Approval
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.parser.scoring import Row, Table
from tiebreak.features.mediation.rules.case import Fault, quoted, rule_on
from tiebreak.findings import Edit, Fix, Severity
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import counted, listed

FEWEST_ACTIONS, MOST_ACTIONS = 3, 7
_WORD = regex(r"[^\W\d_]{2,}")
_RECOMMENDED = {
    "stronger team": "stronger|winner",
    "answer to the main question": "answer",
    "justification": "justification|reason|rationale",
}


def unjustified_score(case: Case) -> Iterator[Fault]:
    """A score has no justification.

    Nobody can check or repeat a bare number, so this fails the gate. The reason may stand in the
    row, or in a line of the same section that names the dimension. An Express Verification needs a
    comment on each status in the same way.

    ```markdown
    | Evidence Strength | 20% | 8.0 | 6.5 | +1.5 | |
    ```

    Write a sentence or two on what in the reports earns each score.
    """
    conclusion = case.conclusion
    prose = [line for line in conclusion.lines(Part.SCORES) if not line.cells] if conclusion else []
    for table in case.tables:
        # Outside a conclusion, the reasons of a table with no column for them could be anywhere.
        for row in table.rows if conclusion or table.header.notes else ():
            if any(cell.number for cell in row.scores) and not _is_justified(table, row, prose):
                yield Fault(f"The scores for {row.label.words} have no justification", row.label)
    for line in conclusion.lines(Part.VERIFICATION) if conclusion else ():
        said = [is_filled(cell.words) for _, cell in line.cells[1:]]
        if said and said[0] and not any(said[1:]):
            _, criterion = line.cells[0]
            yield Fault(f"The status of {criterion.words} has no comment to justify it", criterion)


def _is_justified(table: Table, row: Row, prose: Sequence[Line]) -> bool:
    """Words that only repeat the names of the dimension and the teams are no reason."""
    reasons, dimension = [note.words for note in row.notes], _words(row.label.words)
    for at, line in enumerate(prose):
        if dimension & _words(line.label or line.text[: len(row.label.words) + 8]):
            is_label = line.label or line.stands_out
            reasons.append(value_at(prose, at).words if is_label else line.text)
    names = dimension | _words(" ".join(table.teams))
    return any(is_filled(reason) and _words(reason) - names for reason in reasons)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def evaluation(conclusion: Conclusion) -> Iterator[Fault]:
    """A team's position, an evaluation or the grounds of the recommendation are missing.

    Each key question needs both teams' positions and the mediator's reasoned evaluation. The final
    recommendation needs the stronger team, an answer and a justification. Without them the gate
    fails.

    ```markdown
    #### Key Question 1: What will the move cost?
    ##### Position: Alpha
    About a month's revenue.
    ```

    Add what is missing. If a report does not address the question, say that as its position.
    """
    if not conclusion.is_english:
        return
    for question in questions_in(conclusion):
        if lacks := [*_lacking(conclusion, question)]:
            yield Fault(f"This question lacks {listed(lacks)}", question.heading.span)
    given = {name: conclusion.field(Part.RECOMMENDATION, x) for name, x in _RECOMMENDED.items()}
    lacks = [name for name, span in given.items() if not (span and is_given(span.words))]
    if lacks and conclusion.lines(Part.RECOMMENDATION):
        message = f"The recommendation gives no {' and no '.join(lacks)}"
        yield Fault(message, conclusion.place_of(Part.RECOMMENDATION))
    answer = conclusion.lines(Part.ANSWER)
    if answer and not any(is_given(line.text) for line in answer):
        yield Fault("No answer is given", conclusion.place_of(Part.ANSWER))


def _lacking(conclusion: Conclusion, question: Question) -> Iterator[str]:
    for team, name in enumerate(conclusion.teams):
        if not any(map(is_given, question.positions.get(team, ()))):
            yield f"the position of {name}"
    if not question.evaluation:
        yield "the mediator's evaluation"
    elif not is_given(question.justification):
        yield "a justification of its evaluation"


def missing_question(conclusion: Conclusion) -> Iterator[Fault]:
    """A key question of the brief is left out of the comparative analysis.

    This fails the gate. The brief is the file that a `Brief:` line names, else the folder's one
    file that is called a brief. A question may be reworded. With no brief, the number of questions
    is compared with `Key Questions from Brief`.

    ```markdown
    - Key Questions from Brief: 3

    #### Key Question 1: What will the move cost?
    #### Key Question 2: How long will it take?
    ```

    The fix adds the question, with blanks for each team's position and for the evaluation.
    """
    if Part.ANALYSIS not in conclusion.parts:
        return
    count, coverage = len(questions_in(conclusion)), coverage_of(conclusion)
    for question in coverage.left_out if coverage else ():
        text = conclusion.frame.question(count + 1, question.wording)
        fix = Fix(f"Add {quoted(question.wording)}", (conclusion.appended(Part.ANALYSIS, text),))
        message = f"The key question {quoted(question.wording)} ({question.at.brief}) is left out"
        yield Fault(message, conclusion.place_of(Part.ANALYSIS), [fix])
    stated = conclusion.field(Part.PARAMETERS, "key questions")
    number = number_in(stated.words) if stated else None
    if stated and number and coverage is None and number.value > count:
        message = f"The brief has {number.value} key questions, but the analysis takes up {count}"
        yield Fault(message, stated)
    named = conclusion.stated_brief
    if named and conclusion.brief is None and path_at(named):
        message = "This brief is not in the project, so its key questions cannot be checked"
        yield Fault(message, named, is_minor=True)


def missing_actions(conclusion: Conclusion) -> Iterator[Fault]:
    """A conclusion has no action items.

    A recommendation with no next step leaves its reader with nothing to do, and fails the gate.
    Items may be a list or a table. A full conclusion should have three to seven; another number is
    info.

    ```markdown
    ### 7. Action Items

    We recommend improving the onboarding.
    ```

    List the steps, each with an owner and a date. Where the section is missing, the fix adds it.
    """
    if conclusion.blanks_in(Part.ACTIONS):
        return
    at = conclusion.place_of(Part.ACTIONS)
    if count := count_of_actions(conclusion):
        if not conclusion.is_express and not FEWEST_ACTIONS <= count <= MOST_ACTIONS:
            message = f"A conclusion should have {FEWEST_ACTIONS} to {MOST_ACTIONS} action items"
            yield Fault(f"{message}, but this one has {count}", at, is_minor=True)
    elif Part.ACTIONS in conclusion.parts:
        yield Fault("No action item is listed here", at)
    elif not conclusion.is_begun or Part.RECOMMENDATION in conclusion.parts:
        fix = Fix(f"Add {Part.ACTIONS}", (conclusion.inserted(Part.ACTIONS),))
        yield Fault("This conclusion has no action items", at, [fix])


def unapproved_synthesis(conclusion: Conclusion) -> Iterator[Fault]:
    """Appendix D is written, and nothing says that the user approved it.

    A mediator only proposes the synthesis of both reports. One that was not asked for fails the
    gate. Approval is a line such as `Status: Approved` in the proposal, the appendix or the
    envelope.

    ```markdown
    - User Request: "Approve Appendix D? Approved / Skip"

    ### Appendix D: Synthesis
    Take Alpha's schedule with Beta's budget.
    ```

    If you are that user, one fix records your approval. The other removes the appendix.
    """
    approval = outcome.approval_of(conclusion)
    if not outcome.has_appendix(conclusion) or approval is Approval.APPROVED:
        return
    sections = conclusion.parts[Part.APPENDIX]
    removal = tuple(Edit(conclusion.at(Span(each, 0, len(each.text))), "") for each in sections)
    record = outcome.status_edits(conclusion, Approval.APPROVED)
    fixes = [Fix("Record that I approve Appendix D", record), Fix("Remove Appendix D", removal)]
    why = "it was declined" if approval is Approval.DECLINED else "no approval is recorded"
    yield Fault(f"Appendix D is written, but {why}", conclusion.place_of(Part.APPENDIX), fixes)


def pending(conclusion: Conclusion) -> Iterator[Fault]:
    """A section of a conclusion still has blanks.

    A scaffold, or a section that a fix added, says `[pending]` wherever a judgment is wanted. A
    score that is empty counts too. The gate fails until they are filled in.

    ```markdown
    - **Stronger Team**: [pending]
    ```

    Fill them in, or run `tiebreak mediate` again with a back end.
    """
    for part in conclusion.parts:
        if part is not Part.ENVELOPE and (count := conclusion.blanks_in(part)):
            message = f"{part} has {counted(count, 'blank')} to fill in"
            yield Fault(message, conclusion.place_of(part))


RULES = (
    rule_on(Case, "mediation/unjustified-score", Severity.WARNING, unjustified_score),
    rule_on(Conclusion, "mediation/evaluation", Severity.WARNING, evaluation),
    rule_on(Conclusion, "mediation/missing-question", Severity.WARNING, missing_question),
    rule_on(Conclusion, "mediation/missing-actions", Severity.WARNING, missing_actions),
    rule_on(Conclusion, "mediation/unapproved-synthesis", Severity.WARNING, unapproved_synthesis),
    rule_on(Conclusion, "mediation/pending", Severity.INFO, pending),
)
