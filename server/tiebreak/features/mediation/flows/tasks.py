"""What the model is asked. It judges and gives reasons, and does no arithmetic."""

from collections.abc import Sequence

from tiebreak.features.mediation.flows.mediator import NEITHER, Field, Task
from tiebreak.features.mediation.parser.blanks import CRITERIA
from tiebreak.features.mediation.parser.scoring import DIMENSIONS

_SCORE = "from 0 to 10, where 2 is poor, 5 is adequate and 8 is strong", range(11)
_YES_OR_NO, _LEVELS = ("YES", "NO"), ("High", "Med", "Low")
_STRONGER = Field("stronger", "neither if they are comparable", ("Report 1", "Report 2", NEITHER))
_MEANINGS = (
    "how far its sources and figures can be relied on",
    "whether its conclusions follow from its data",
    "whether its advice can be carried out with the time, money and skills at hand",
    "whether it finds the risks, sizes them and answers them",
    "whether it sees something that is not obvious",
)
_ACTION = (
    Field("action", "one concrete step, the most urgent first; give three to seven"),
    Field("owner", "the role that should do it"),
    Field("timeline", "by when, such as within two weeks", is_proposal=True),
)


def finding_questions() -> Task:
    instruction = (
        "Name the questions that a reader of these reports most needs answered. "
        "Prefer those that both address, and above all those on which they differ."
    )
    fields = _series(4, 1, Field("question", "one short question, about one thing"))
    return Task("Finding the key questions", instruction, fields)


def comparing(number: int, question: str, is_scored: bool) -> Task:
    fields = [
        Field("@covers", "whether it addresses the key question at all", _YES_OR_NO),
        Field("@thesis", "its answer, in one sentence", is_optional=True),
        Field("@evidence", "the facts and sources that it rests on", is_optional=True),
        Field("@conclusion", "what it proposes", is_optional=True),
        Field("reason", "which position is better supported and why, in two or three sentences"),
        _STRONGER,
        *[Field("@score", *_SCORE)] * is_scored,
    ]
    instruction = "Compare the reports on the key question."
    return Task(f"Key question {number}", instruction, fields, question)


def scoring(dimensions: Sequence[str]) -> Task:
    reason = Field("reason", "both reports on the dimension of that number, in a sentence or two")
    meanings = dict(zip(DIMENSIONS, _MEANINGS, strict=True))
    named = _numbered([f"{name}: {meanings.get(name, 'as named')}" for name in dimensions])
    fields = _series(len(dimensions), len(dimensions), reason, Field("@score", *_SCORE))
    instruction = "Score each report on each dimension."
    return Task("Scoring", instruction, fields, notes=f"Dimensions to score:\n{named}")


def appraising() -> Task:
    fields = [
        *_series(5, 1, Field("@strength", "a strength, with what shows it; give three to five")),
        *_series(5, 1, Field("@weakness", "a weakness, with what shows it; give three to five")),
        *_series(4, 0, Field("agreement", "a conclusion that both reach")),
        *_series(4, 0, Field("divergence", "a point on which they differ, and its root cause")),
        Field("@in_scope", "whether it keeps within the scope, if one is given", _YES_OR_NO),
        Field("reason", "which report is stronger as a whole and why", is_optional=True),
        _STRONGER,
    ]
    instruction = "Weigh each report as a whole. Each has both strengths and weaknesses."
    return Task("Strengths and weaknesses", instruction, fields)


def recommending(notes: str) -> Task:
    risk = Field("risk", "what could go wrong if the reader follows the answer")
    rated = Field("probability", "", _LEVELS), Field("impact", "", _LEVELS), Field("mitigation")
    fields = [
        Field("answer", "a direct answer to the main question, or else what the reader should do"),
        Field("justification", "why, and why the outcome is as stated, in three to five sentences"),
        *_series(7, 3, *_ACTION),
        *_series(3, 1, risk, *rated),
        Field(
            "synthesis_reason", "what joining the best of both reports would add, or why nothing"
        ),
        Field("synthesis", "whether to join them", _YES_OR_NO),
        Field("synthesis_contents", "if so, what it would take from each", is_optional=True),
    ]
    instruction = "Conclude from the evaluation so far. Its outcome is settled: do not change it."
    return Task("The recommendation", instruction, fields, notes=notes)


def synthesising(notes: str) -> Task:
    fields = [
        *_series(3, 1, Field("@best", "an argument or recommendation of its own worth keeping")),
        Field("strategy", "one strategy that joins these, in four to six sentences"),
        Field("consistency", "where the parts pulled apart, and how the strategy settles that"),
    ]
    instruction = "Join the best of both reports into one strategy that does not contradict itself."
    return Task("Appendix D", instruction, fields, notes=notes)


def verifying(questions: Sequence[str], notes: str) -> Task:
    covers = Field("covers", "whether it addresses the key question of that number", _YES_OR_NO)
    fields = _series(len(questions), 0, covers)
    for number, (name, choices) in enumerate(CRITERIA.items(), 1):
        fields.append(Field(f"comment_{number}", f"on its {name.lower()}, in a sentence or two"))
        fields.append(Field(f"status_{number}", choices=choices))
    answer = Field("answer", "a direct answer to the main question, or else what the report shows")
    fields += [answer, *_series(7, 2, *_ACTION)]
    return Task("Verifying the report", "Verify the report.", fields, _numbered(questions), notes)


def routing(parts: Sequence[str]) -> Task:
    instruction = (
        "Say for each numbered part of the evaluation whether the reader's remarks concern it. "
        "Choose as few as will do."
    )
    fields = _series(len(parts), 0, Field("redo", choices=_YES_OR_NO))
    return Task("Reading the remarks", instruction, fields, notes=f"Parts:\n{_numbered(parts)}")


def _series(count: int, required: int, *fields: Field) -> list[Field]:
    """Numbered copies, of which only the first says what is asked."""
    return [
        Field(f"{f.name}_{n}", f.asks * (n == 1), f.choices, n > required, f.is_proposal)
        for n in range(1, count + 1)
        for f in fields
    ]


def _numbered(texts: Sequence[str]) -> str:
    return "\n".join(f"{number}. {text}" for number, text in enumerate(texts, 1))
