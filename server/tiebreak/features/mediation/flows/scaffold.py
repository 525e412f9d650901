"""A conclusion with all that needs no judgment: its questions, and what the reports say of them."""

from collections.abc import Sequence

from tiebreak.documents.document import Document
from tiebreak.engine.registry import read_document
from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.inputs import Inputs
from tiebreak.features.mediation.flows.passages import conclusions, nearest
from tiebreak.features.mediation.flows.weights import EQUAL
from tiebreak.features.mediation.parser.arithmetic import in_full
from tiebreak.features.mediation.parser.blanks import CRITERIA
from tiebreak.features.mediation.parser.lines import PENDING
from tiebreak.features.mediation.parser.outcome import Approval
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.envelope import new_envelope
from tiebreak.features.mediation.rules.gate import Gate
from tiebreak.text.escaping import escape_markdown, shortened
from tiebreak.text.patterns import regex
from tiebreak.workspace.templates import Markdown, link, render

GENERAL_QUESTION = "What should be done?"
_QUOTES, _MAX_QUOTE = 3, 400
_NUMBER = regex(r"^\d{1,3}[.)] ")


def scaffold(inputs: Inputs, path: str) -> Draft:
    questions = inputs.questions or (inputs.main_question or GENERAL_QUESTION,)
    draft = outline(inputs, path, questions).with_part(
        Part.PARAMETERS, parameters(inputs, path, "none, so nothing is judged yet", PENDING)
    )
    if inputs.appendix_d:
        draft = draft.with_part(Part.APPENDIX, PENDING)
    return with_envelope(draft, inputs.gaps)


def outline(inputs: Inputs, path: str, questions: Sequence[str]) -> Draft:
    approval = {True: Approval.APPROVED, False: Approval.DECLINED, None: Approval.PENDING}
    text = render(
        f"mediation/{'express' if inputs.is_express else 'conclusion'}.md",
        inputs=inputs,
        questions={q: [_quotes(report, q, path) for report in inputs.reports] for q in questions},
        weights={name: in_full(weight) for name, weight in inputs.weights.items()},
        criteria=CRITERIA,
        approval=approval[inputs.appendix_d],
    )
    return Draft(read_document(path, text), inputs.brief)


def parameters(inputs: Inputs, path: str, mediator: str, compliance: str | Sequence[str]) -> str:
    """The links let a later revision find the inputs again."""
    grades = [compliance] * len(inputs.names) if isinstance(compliance, str) else compliance
    weights = (f"{name} {in_full(weight)}%" for name, weight in inputs.weights.items())
    return render(
        "mediation/parameters.md",
        inputs=inputs,
        weights="" if inputs.weights == EQUAL or not inputs.is_scored else ", ".join(weights),
        reports=zip(inputs.names, (link(each.path, path) for each in inputs.reports), strict=True),
        brief=link(inputs.brief_path, path) if inputs.brief_path else "none",
        compliance=Markdown(" | ".join(map(" ".join, zip(inputs.names, grades, strict=True)))),
        mediator=mediator,
    )


def with_envelope(draft: Draft, gaps: Sequence[str]) -> Draft:
    gate = Gate(draft.gate.blockers, draft.gate.gaps, (*gaps,))
    return draft.edited([new_envelope(draft.conclusion, gate)])


def _quotes(report: Document, question: str, path: str) -> list[Markdown]:
    is_general = question == GENERAL_QUESTION
    said = conclusions(report, _QUOTES) if is_general else nearest(report, question, _QUOTES)
    return [
        Markdown(
            f"“{escape_markdown(shortened(_NUMBER.sub('', statement.written), _MAX_QUOTE))}” "
            f"({link(report.path, path, at.brief, at.line)})"
        )
        for statement in said
        for at in [report.locate(statement.section, statement.start, statement.start)]
    ]
