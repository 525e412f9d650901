"""A new conclusion: the scaffold, with each of its blanks filled by the model."""

from collections.abc import Iterator, Sequence

from tiebreak.features.mediation.flows import tasks
from tiebreak.features.mediation.flows.appraisal import (
    APPRAISED,
    RECOMMENDED,
    with_appendix,
    with_appraisal,
    with_recommendation,
    with_verification,
)
from tiebreak.features.mediation.flows.comparison import with_comparison, with_scores
from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.mediator import Mediator
from tiebreak.features.mediation.flows.scaffold import (
    outline,
    parameters,
    with_envelope,
)
from tiebreak.features.mediation.parser.outline import EXPRESS, Part


async def drafted(mediator: Mediator, path: str) -> Draft:
    inputs = mediator.inputs
    draft, gaps, compliance = await (_verified if inputs.is_express else _mediated)(mediator, path)
    name = mediator.model.name + ", in both orders" * (not inputs.is_express)
    draft = draft.with_part(Part.PARAMETERS, parameters(inputs, path, name, compliance))
    return with_envelope(draft, [*inputs.gaps, *gaps, *mediator.gaps])


async def _verified(mediator: Mediator, path: str) -> tuple[Draft, list[str], list[str]]:
    inputs = mediator.inputs
    answer = await mediator.once(tasks.verifying(inputs.questions))
    draft = with_verification(outline(inputs, path, ()), answer, EXPRESS)
    gaps = [
        f"P1: The report does not address “{question}”"
        for number, question in enumerate(inputs.questions, 1)
        if answer.text(f"covers_{number}") == "NO"
    ]
    return draft, gaps, [answer.text("status_1")]


async def _mediated(mediator: Mediator, path: str) -> tuple[Draft, list[str], list[str]]:
    inputs = mediator.inputs
    questions = inputs.questions or (await mediator.once(tasks.finding_questions())).texts(
        "question"
    )
    draft, silences = outline(inputs, path, questions), []
    for index in range(len(questions)):
        draft, silent = await with_comparison(draft, mediator, index)
        # A report cannot be faulted for a question that nobody set it.
        silences.append(silent if inputs.questions else [])
    if inputs.is_scored:
        draft = await with_scores(draft, mediator, range(len(inputs.weights)))
    appraisal = await mediator.in_both_orders(tasks.appraising())
    draft = with_appraisal(draft, appraisal, APPRAISED)
    draft = await with_recommendation(draft, mediator, appraisal, RECOMMENDED)
    if inputs.appendix_d:
        draft = await with_appendix(draft, mediator)
    strays = [
        team
        for team in (0, 1)
        if inputs.brief and all(answer.text("in_scope", team) == "NO" for answer in appraisal)
    ]
    failing = {*strays, *(team for silent in silences for team in silent)}
    passing = "PASS" if inputs.brief or inputs.questions else "not checked"
    gaps = [*_omissions(inputs.names, silences)]
    gaps += [f"P1: {inputs.names[team]} goes outside the brief's scope." for team in strays]
    return draft, gaps, ["FAIL" if team in failing else passing for team in (0, 1)]


def _omissions(names: Sequence[str], silences: Sequence[list[int]]) -> Iterator[str]:
    for number, silent in enumerate(silences, 1):
        if len(silent) > 1:
            yield f"P0: Neither report addresses key question {number}."
        elif silent:
            yield f"P1: {names[silent[0]]} does not address key question {number}."
