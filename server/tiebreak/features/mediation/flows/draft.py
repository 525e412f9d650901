"""A conclusion's text while it is being written, from a scaffold that needs no judgment."""

from collections.abc import Iterable, Sequence

from tiebreak.documents.document import Document
from tiebreak.documents.lines import Line
from tiebreak.documents.spans import Span
from tiebreak.engine.registry import read_document
from tiebreak.features.mediation.flows.inputs import Inputs
from tiebreak.features.mediation.flows.weights import EQUAL
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.arithmetic import in_full
from tiebreak.features.mediation.parser.blanks import Frame, blanks, fields
from tiebreak.features.mediation.parser.brief import Brief
from tiebreak.features.mediation.parser.conclusion import Conclusion, conclusion_in
from tiebreak.features.mediation.parser.envelope import Gate, new_envelope
from tiebreak.features.mediation.parser.fields import PENDING
from tiebreak.features.mediation.parser.outcome import Approval
from tiebreak.features.mediation.parser.outline import REVISED, Part, parts_needed
from tiebreak.features.mediation.rules.gate import gate_of
from tiebreak.findings import Edit, Location, apply_edits
from tiebreak.outcome import ActionError
from tiebreak.text.patterns import regex
from tiebreak.workspace.templates import link

_UNDERLINE = regex(r" {0,3}(?:=+|-+)\s*")
_APPROVAL = {True: Approval.APPROVED, False: Approval.DECLINED, None: Approval.PENDING}


class Draft:
    is_revision = False  # then the heading of each part that changes is marked

    def __init__(self, document: Document, brief: Brief | None) -> None:
        self.path, self.conclusion = document.path, _read(document, brief)

    @property
    def gate(self) -> Gate:
        return gate_of(self.conclusion)

    @property
    def text(self) -> str:
        return self.conclusion.document.source.text

    def edit(self, edits: Iterable[Edit]) -> None:
        text = apply_edits(self.conclusion.document.source, edits)
        self.conclusion = _read(read_document(self.path, text), self.conclusion.brief)

    def put(self, part: Part, body: str) -> None:
        """A part that is missing is added in its place."""
        conclusion = self.conclusion
        if part in conclusion.parts:
            self._replace(conclusion.heading(part), conclusion.end_of(part).line, body)
        else:
            self.edit([conclusion.inserted(part, body, f" {REVISED}" * self.is_revision)])

    def put_question(self, index: int, body: str) -> None:
        conclusion = self.conclusion
        own, *following = questions_in(conclusion)[index : index + 2]
        last = conclusion.end_of(Part.ANALYSIS).line
        if following:
            last = conclusion.at(following[0].heading.span).line - 1
            while conclusion.document.source.lines[last - 1].strip() in ("", "---"):
                last -= 1
        self._replace(own.heading, last, body)

    def mark_on(self, heading: Line) -> list[Edit]:
        end = self.conclusion.at(Span(heading.span.section, heading.span.end, heading.span.end))
        return [Edit(end, f" {REVISED}")] * (self.is_revision and REVISED not in heading.text)

    def said_in(self, *parts: Part) -> str:
        return "\n".join(line.text for part in parts for line in self.conclusion.lines(part))

    def finish(self, inputs: Inputs, model: str, grades: Sequence[str], gaps: list[str]) -> None:
        """Adds the parameters, whose links let a revision find the inputs, and the envelope."""
        weights = ", ".join(f"{name} {in_full(share)}%" for name, share in inputs.weights.items())
        quick = {"Mode": "Quick Pipeline", "Evaluation": f"Verification of {inputs.names[0]}"}
        custom = "" if inputs.weights == EQUAL else weights
        full = {"Evaluation Mode": inputs.mode.written, "Custom Weights": custom}
        reports = zip(inputs.names, inputs.reports, strict=True)
        compliance = " | ".join(map(" ".join, zip(inputs.names, grades, strict=False)))
        asked = len(inputs.brief.questions) if inputs.brief else 0
        of_teams = [f"- Key Questions from Brief: {asked}", f"- Brief Compliance: {compliance}"]
        lines = [
            fields(quick if inputs.is_express else full),
            *(f"- Report of {name}: {link(report.path, self.path)}" for name, report in reports),
            f"- Brief: {link(inputs.brief.path, self.path) if inputs.brief else 'None'}",
            fields({"Main Question": inputs.main_question}),
            *of_teams * (not inputs.is_express),
            fields({"Model": model}),
        ]
        self.put(Part.PARAMETERS, "\n".join(filter(None, lines)))
        gate = Gate(self.gate.blockers, self.gate.gaps, [*inputs.gaps, *gaps])
        self.edit([new_envelope(self.conclusion, gate)])

    def _replace(self, heading: Line, last: int, body: str) -> None:
        lines, first = self.conclusion.document.source.lines, self.conclusion.at(heading.span).line
        first += first < last and bool(_UNDERLINE.fullmatch(lines[first]))
        start, end = (len(lines[number - 1]) + 1 for number in (first, last))
        edit = Edit(Location(self.path, first, start, last, end), f"\n\n{body.strip()}")
        self.edit([*self.mark_on(heading), edit])


def outline(inputs: Inputs, path: str, questions: Sequence[str]) -> Draft:
    frame = Frame(3, inputs.names, inputs.is_express)
    compared = (frame.question(number, each) for number, each in enumerate(questions, 1))
    status = f"- Status: {_APPROVAL[inputs.appendix_d]}"
    bodies = {
        Part.PARAMETERS: fields({"Evaluation Mode": inputs.mode.written}),
        Part.ANALYSIS: "\n\n".join(compared),
        Part.SCORES: frame.scores({name: in_full(share) for name, share in inputs.weights.items()}),
        Part.PROPOSAL: f"{blanks('Recommendation', 'Justification')}\n{status}",
    }
    parts = parts_needed(inputs.is_express, inputs.is_scored)
    parts += (Part.APPENDIX,) * bool(inputs.appendix_d)
    title = "## Express Verification" if inputs.is_express else "## Mediated Conclusion"
    text = "\n\n".join([title, *(frame.part(part, bodies.get(part, "")) for part in parts)])
    return Draft(read_document(path, f"{text}\n"), inputs.brief)


def scaffold(inputs: Inputs, path: str) -> Draft:
    questions = inputs.questions or [inputs.main_question or "What should be done?"]
    draft = outline(inputs, path, questions)
    draft.finish(inputs, "None, so nothing is judged yet", [PENDING] * 2, [])
    return draft


def _read(document: Document, brief: Brief | None) -> Conclusion:
    if (conclusion := conclusion_in(document, brief)) is None:
        raise ActionError(f"{document.path} is not a Mediated Conclusion or Express Verification.")
    return conclusion
