"""What the model is asked. It judges and gives reasons, and does no arithmetic."""

from collections.abc import Sequence

from tiebreak.features.mediation.flows.mediator import Field, Task, which_report
from tiebreak.features.mediation.parser.arithmetic import MAX_SCORE
from tiebreak.features.mediation.parser.blanks import CRITERIA
from tiebreak.features.mediation.parser.scoring import DIMENSIONS

SCORES = range(MAX_SCORE + 1)
YES_OR_NO = ("YES", "NO")
LEVELS = ("High", "Med", "Low")
ACTIONS, RISKS = 5, 3

_MEANINGS = dict(
    zip(
        DIMENSIONS,
        (
            "how far its sources and figures can be relied on",
            "whether its conclusions follow from its data",
            "whether its advice can be carried out with the time, money and skills at hand",
            "whether it finds the risks, sizes them and answers them",
            "whether it sees something that is not obvious",
        ),
        strict=True,
    )
)


def finding_questions() -> Task:
    return Task(
        "Finding the key questions",
        "Name the questions that a reader of these reports most needs answered. "
        "Prefer those that both address, and above all those on which they differ.",
        _several("question", "one short question", 4, required=1),
    )


def comparing(number: int, question: str, is_scored: bool) -> Task:
    fields = [
        Field("@covers", "whether it addresses the key question at all", YES_OR_NO),
        Field("@thesis", "its answer, in one sentence", is_optional=True),
        Field("@evidence", "the facts and sources that it rests on", is_optional=True),
        Field("@conclusion", "what it proposes", is_optional=True),
        Field("reason", "which position is better supported and why, in two or three sentences"),
        which_report("stronger", "the better supported, or neither if they are comparable"),
        *[Field("@score", "how well it answers, from 0 to 10", SCORES)] * is_scored,
    ]
    title, instruction = f"Key question {number}", "Compare the reports on the key question."
    return Task(title, instruction, fields, question)


def scoring(dimensions: Sequence[str]) -> Task:
    fields = [
        each
        for number in range(1, len(dimensions) + 1)
        for each in (
            Field(f"reason_{number}", f"both reports on dimension {number}, in a sentence or two"),
            Field(f"@score_{number}", "from 0 to 10", SCORES),
        )
    ]
    named = (
        f"{n}. {name}: {_MEANINGS.get(name, 'as named')}" for n, name in enumerate(dimensions, 1)
    )
    listed = "\n".join(["Dimensions to score:", *named])
    return Task("Scoring", "Score each report on each dimension.", fields, notes=listed)


def appraising() -> Task:
    fields = [
        *_several("@strength", "a strength, with what shows it", 3, required=1),
        *_several("@weakness", "a weakness, with what shows it", 3, required=1),
        *_several("agreement", "a conclusion that both reach", 3),
        *_several("divergence", "a point on which they differ, and why they do", 3),
        Field("@in_scope", "whether it keeps within the scope, if one is given", YES_OR_NO),
        Field("reason", "which report is stronger as a whole and why", is_optional=True),
        which_report("stronger", "the stronger, or neither"),
    ]
    instruction = "Weigh each report as a whole. Each has both strengths and weaknesses."
    return Task("Strengths and weaknesses", instruction, fields)


def recommending(notes: str) -> Task:
    risks = [
        each
        for n in range(1, RISKS + 1)
        for each in (
            Field(f"risk_{n}", "what could go wrong with the answer" * (n == 1), is_optional=n > 1),
            Field(f"probability_{n}", choices=LEVELS),
            Field(f"impact_{n}", choices=LEVELS),
            Field(f"mitigation_{n}", is_optional=n > 1),
        )
    ]
    fields = [
        Field("answer", "a direct answer to the main question, or else what the reader should do"),
        Field("justification", "why, and why the outcome is as stated, in three to five sentences"),
        *_actions(required=3),
        *risks,
        Field("synthesis_reason", "whether joining the best of both reports would add value"),
        Field("synthesis", choices=YES_OR_NO),
        Field("synthesis_contents", "if so, what it would take from each", is_optional=True),
    ]
    instruction = "Conclude from the evaluation so far. Its outcome is settled: do not change it."
    return Task("The recommendation", instruction, fields, notes=notes)


def synthesising(notes: str) -> Task:
    fields = [
        *_several("@best", "an argument or recommendation of its own worth keeping", 3, required=1),
        Field("strategy", "one strategy that joins these, in four to six sentences"),
        Field("consistency", "where the parts pulled apart, and how the strategy settles that"),
    ]
    instruction = "Join the best of both reports into one strategy that does not contradict itself."
    return Task("Appendix D", instruction, fields, notes=notes)


def verifying(questions: Sequence[str], notes: str = "") -> Task:
    ratings = [
        each
        for number, (name, choices) in enumerate(CRITERIA.items(), 1)
        for each in (
            Field(f"comment_{number}", f"on its {name.lower()}, in a sentence or two"),
            Field(f"status_{number}", choices=choices),
        )
    ]
    covered = (
        Field(f"covers_{number}", f"whether it addresses key question {number}", YES_OR_NO)
        for number in range(1, len(questions) + 1)
    )
    answer = Field("answer", "a direct answer to the main question, or else what the report shows")
    focus = "\n".join(f"{number}. {each}" for number, each in enumerate(questions, 1))
    fields = [*covered, *ratings, answer, *_actions(required=2)]
    return Task("Verifying the report", "Verify the report.", fields, focus, notes)


def routing(parts: Sequence[str]) -> Task:
    fields = [Field(f"redo_{number}", choices=YES_OR_NO) for number in range(1, len(parts) + 1)]
    named = (f"{number}. {part}" for number, part in enumerate(parts, 1))
    instruction = (
        "Say for each numbered part of the evaluation whether the reader's remarks concern it. "
        "Choose as few as will do."
    )
    return Task("Reading the remarks", instruction, fields, notes="\n".join(["Parts:", *named]))


def _several(name: str, asks: str, count: int, required: int = 0) -> list[Field]:
    return [
        Field(f"{name}_{number}", asks if number == 1 else "", is_optional=number > required)
        for number in range(1, count + 1)
    ]


def _actions(required: int) -> list[Field]:
    asks = {
        "action": f"a concrete next step; give at least {required}",
        "owner": "the role that should do it",
        "timeline": "by when, such as within two weeks",
    }
    return [
        Field(f"{name}_{n}", what * (n == 1), (), n > required, is_proposal=name == "timeline")
        for n in range(1, ACTIONS + 1)
        for name, what in asks.items()
    ]
