"""The parts that weigh the reports as wholes, and say what to do."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from tiebreak.features.mediation.flows import tasks
from tiebreak.features.mediation.flows.comparison import agreed, is_split, split_in_words
from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.mediator import Answer, Mediator
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.arithmetic import PARITY
from tiebreak.features.mediation.parser.blanks import CRITERIA, level_of
from tiebreak.features.mediation.parser.outcome import approval_of
from tiebreak.features.mediation.parser.outline import MAX_LEVEL, Part
from tiebreak.text.escaping import escape_markdown
from tiebreak.workspace.templates import Markdown, render

APPRAISED = (Part.STRENGTHS, Part.AGREEMENT, Part.DIVERGENCE)
RECOMMENDED = (Part.RECOMMENDATION, Part.ACTIONS, Part.RISKS, Part.PROPOSAL)


def with_appraisal(draft: Draft, answers: Sequence[Answer], parts: Collection[Part]) -> Draft:
    strengths = render(
        "mediation/strengths.md",
        below=Markdown("#" * min(level_of(draft.conclusion) + 1, MAX_LEVEL)),
        teams=[
            (name, answers[team].texts("strength", team), answers[team].texts("weakness", team))
            for team, name in enumerate(draft.conclusion.teams)
        ],
    )

    def points(name: str) -> str:
        texts = answers[0].texts(name) or answers[1].texts(name)
        return "\n".join(f"- {escape_markdown(t)}" for t in texts) or "The mediator found none."

    bodies = zip(APPRAISED, (strengths, points("agreement"), points("divergence")), strict=True)
    return _with_parts(draft, dict(bodies), parts)


def favoured(draft: Draft) -> str | None:
    return draft.conclusion.table.favoured if draft.conclusion.table else None


async def with_recommendation(
    draft: Draft, mediator: Mediator, appraisal: Sequence[Answer], parts: Collection[Part]
) -> Draft:
    """The totals name the stronger team. Without them, both orders of `appraisal` must agree."""
    winner = favoured(draft) or (agreed(appraisal) or PARITY if appraisal else None)
    outcome = "The two are on a par." if winner == PARITY else f"{winner} is the stronger."
    notes = [f"Outcome: {outcome}"] if winner else []
    if draft.marks_changes:
        notes.append(f"The earlier conclusion:\n{draft.said_in(*RECOMMENDED)}")
    answer = await mediator.once(tasks.recommending("\n".join([*notes, _evaluation(draft)])))
    is_proposed = answer.text("synthesis") == "YES"
    names = mediator.inputs.names
    bodies = {
        Part.RECOMMENDATION: render(
            "mediation/recommendation.md",
            winner=winner,
            answer=answer,
            split=split_in_words(appraisal, names) if appraisal and is_split(appraisal) else "",
        ),
        Part.ACTIONS: _actions(answer),
        Part.RISKS: render(
            "mediation/risks.md",
            answer=answer,
            numbers=_distinct(answer, "risk", tasks.RISKS),
        ),
        Part.PROPOSAL: render(
            "mediation/proposal.md",
            answer=answer,
            contents=answer.text("synthesis_contents") if is_proposed else "",
            approval=approval_of(draft.conclusion),
        ),
    }
    return _with_parts(draft, bodies, parts)


async def with_appendix(draft: Draft, mediator: Mediator) -> Draft:
    notes = draft.said_in(Part.APPENDIX, Part.RECOMMENDATION, Part.PROPOSAL, Part.DIVERGENCE)
    answer = await mediator.once(tasks.synthesising(notes))
    best = [(name, answer.texts("best", team)) for team, name in enumerate(mediator.inputs.names)]
    return draft.with_part(Part.APPENDIX, render("mediation/appendix.md", best=best, answer=answer))


def with_verification(draft: Draft, answer: Answer, parts: Collection[Part]) -> Draft:
    bodies = {
        Part.VERIFICATION: render("mediation/verification.md", criteria=CRITERIA, answer=answer),
        Part.ANSWER: escape_markdown(answer.text("answer")),
        Part.ACTIONS: _actions(answer),
    }
    return _with_parts(draft, bodies, parts)


def _with_parts(draft: Draft, bodies: Mapping[Part, str], parts: Collection[Part]) -> Draft:
    for part, body in bodies.items():
        draft = draft.with_part(part, body) if part in parts else draft
    return draft


def _evaluation(draft: Draft) -> str:
    verdicts = (
        f"{question.wording} {' '.join(line.text for line in question.evaluation[1:3])}"
        for question in questions_in(draft.conclusion)
    )
    return "\n".join([draft.said_in(Part.SCORES), *verdicts, draft.said_in(*APPRAISED)])


def _actions(answer: Answer) -> str:
    numbers = _distinct(answer, "action", tasks.ACTIONS)
    return render("mediation/actions.md", answer=answer, numbers=numbers)


def _distinct(answer: Answer, name: str, count: int) -> Iterable[int]:
    """The numbers of the filled fields that repeat no earlier one."""
    first = {answer.text(f"{name}_{number}"): number for number in range(count, 0, -1)}
    return sorted(number for text, number in first.items() if text)
