"""The model's part: it groups findings by number and writes prose. Code checks all of it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from tiebreak.documents.lines import words_of
from tiebreak.documents.quotes import spans_of
from tiebreak.features.synthesis.flows.inputs import Clash, Gathered, Quote
from tiebreak.features.synthesis.parser.details import FENCE
from tiebreak.features.synthesis.parser.report import Issue
from tiebreak.features.synthesis.parser.research import LEVELS, research_of
from tiebreak.models.facts import Facts
from tiebreak.models.fence import fenced_request
from tiebreak.models.model import Model
from tiebreak.models.schemas import object_of
from tiebreak.outcome import ActionError
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.phrases import counted

REASONING = "low"  # grouping and summarising need no more
_LEAST_ROOM = 100  # characters


class Group(Struct, frozen=True):
    members: tuple[Issue, ...]
    title: str = ""
    summary: str = ""


class Advice(Struct, frozen=True):
    model: str = ""  # empty where none gave any
    prose: str = ""  # a review's overview, or the research's answer
    groups: tuple[Group, ...] = ()
    clashes: tuple[Clash, ...] = ()
    confidence: str = ""
    confidence_reason: str = ""
    caveats: tuple[str, ...] = ()
    failure: str = ""  # of a model that was asked


async def consult(gathered: Gathered, model: Model) -> Advice:
    """A failure leaves the job to the merge."""
    issues, options = gathered.issues, gathered.options
    agents = sorted({issue.agent for issue in issues})
    documents = () if gathered.is_review else (gathered.documents[path] for path in gathered.files)
    gaps = [(each.agent, " ".join(each.gaps)) for each in map(research_of, documents)]
    texts = [*((issue.agent, _text_of(issue)) for issue in issues), *(g for g in gaps if g[1])]
    # About half of the context goes to the findings, at four characters a token.
    room = _room(sorted(len(text) for _, text in texts), model.backend.context_tokens * 2)
    sent = [(agents.index(agent) + 1, shortened(text, room)) for agent, text in texts]
    given = {
        "Context": options.context,
        "Question": options.research_question,
        "Kind of question": options.query_type,
        "Depth": options.depth,
    }
    request = fenced_request(
        "synthesis/system.txt",
        "synthesis/prompt.txt",
        _schema(gathered.is_review),
        is_review=gathered.is_review,
        given={name: one_line(text) for name, text in given.items() if text.strip()},
        findings=sent[: len(issues)],
        gaps=sent[len(issues) :],
    )
    cut = sum(len(text) > room for _, text in texts)
    caveats = [f"The model's context held only the start of {counted(cut, 'finding')}."] * bool(cut)
    # The numbers that stand for findings and sources are no facts.
    facts = Facts(re.sub(r"(?m)^Finding \d+, source \d+|^<<<.*", "", request.prompt))
    try:
        answer = await model.answer(request, gathered.files, REASONING)
        return _checked(answer, gathered, facts, model.name, caveats)
    except ActionError as error:
        return Advice(failure=str(error))


def _room(lengths: list[int], total: int) -> int:
    """How long each text may be, when the longer ones share what the shorter leave."""
    for index, length in enumerate(lengths):
        if length > (share := total // (len(lengths) - index)):
            return max(share, _LEAST_ROOM)
        total -= length
    return lengths[-1]


def _text_of(issue: Issue) -> str:
    fix = " ".join(step.text for step in issue.fix if not step.mark.startswith(FENCE))
    parts = {"Place": issue.place, "Fix": fix, "Text": issue.account}
    return "\n".join([issue.title, *(f"{k}: {one_line(v)}" for k, v in parts.items() if v)])


def _schema(is_review: bool) -> dict[str, Any]:
    text, number = {"type": "string"}, {"type": "integer"}

    def several(**fields: Mapping[str, Any]) -> dict[str, Any]:
        return {"type": "array", "items": object_of(fields)}

    numbers = {"type": "array", "items": number}
    disagreements = several(subject=text, sides=several(finding=number, quote=text))
    if is_review:
        groups = several(findings=numbers)
        return object_of({"groups": groups, "disagreements": disagreements, "overview": text})
    return object_of(
        {
            "groups": several(findings=numbers, title=text, summary=text),
            "disagreements": disagreements,
            "answer": text,
            "confidence_reason": text,
            "confidence": {"type": "string", "enum": list(LEVELS)},
        }
    )


def _checked(
    answer: Mapping[str, Any], gathered: Gathered, facts: Facts, name: str, caveats: list[str]
) -> Advice:
    numbers = [number for group in answer["groups"] for number in group["findings"]]
    if gathered.is_review and len(set(numbers)) < len(numbers):
        raise ActionError("The model put one finding in two groups.")
    if not gathered.is_review and not all(group["findings"] for group in answer["groups"]):
        raise ActionError("The model gave a theme that rests on no finding.")

    def prose(text: str) -> str:
        kept, added = facts.checked(one_line(text))
        left_out = "A sentence of the model's was left out, because {} is in no finding."
        caveats.extend(left_out.format(shortened(fact, 60)) for fact in added)
        return kept

    groups = tuple(
        Group(
            tuple(_issue(number, gathered) for number in dict.fromkeys(group["findings"])),
            prose(group.get("title", "")),
            prose(group.get("summary", "")),
        )
        for group in answer["groups"]
    )
    clashes = []
    for each in answer["disagreements"]:
        sides = tuple(quote for side in each["sides"] for quote in _quotes(side, gathered))
        if len(sides) < len(each["sides"]) or len({side.at.path for side in sides}) < 2:
            caveats.append(
                "A disagreement that the model saw was left out: its quotes are not in two reports."
            )
        elif subject := prose(each["subject"]):
            clashes.append(Clash(shortened(subject, 80), sides))
    main = prose(answer["overview" if gathered.is_review else "answer"])
    reason = prose(answer.get("confidence_reason", ""))
    confidence = answer.get("confidence", "") if main else ""
    return Advice(name, main, groups, (*clashes,), confidence, reason, (*dict.fromkeys(caveats),))


def _issue(number: int, gathered: Gathered) -> Issue:
    if not 1 <= number <= len(gathered.issues):
        raise ActionError(f"The model named finding {number}, which no report has.")
    return gathered.issues[int(number) - 1]


def _quotes(side: Mapping[str, Any], gathered: Gathered) -> Iterator[Quote]:
    document = gathered.documents[_issue(side["finding"], gathered).at.path]
    spans = [s for section in document.sections for s in spans_of(side["quote"], section)]
    for span in spans[:1]:
        yield Quote(span.at(document), words_of(span))
