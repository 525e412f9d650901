"""The model's part: it groups findings by number and writes prose. Code checks all of it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from tiebreak.documents.lines import words_of
from tiebreak.documents.quotes import spans_of
from tiebreak.features.synthesis.flows.inputs import Clash, Gathered, Quote
from tiebreak.features.synthesis.parser.report import Issue
from tiebreak.features.synthesis.parser.research import LEVELS, MAX_EXCERPT, research_of
from tiebreak.models.backends import Request
from tiebreak.models.fence import fenced_request
from tiebreak.models.model import Model
from tiebreak.models.schemas import object_of
from tiebreak.outcome import ActionError
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.patterns import regex

REASONING = "low"  # grouping and summarising need no more
MAX_PROSE = 4000
_EXCERPT_AT = {"quick": 400, "deep": MAX_EXCERPT}
_USUAL_EXCERPT = 1200
# What a reader would take as a fact from the reports: a figure, an id, an address, a file.
_FACT = regex(
    r"https?://[^\s)]*[\w/]|\b[A-Z]+\d*-\d+\b|\bP\d\b|[\w/-]+\.[a-z]{2,4}\b|\d+(?:[.,]\d+)*"
)


class Group(Struct, frozen=True):
    members: tuple[Issue, ...]
    title: str = ""
    summary: str = ""


class Advice(Struct, frozen=True):
    model: str
    prose: str  # a review's overview, or the research's answer
    groups: tuple[Group, ...]
    clashes: tuple[Clash, ...]
    confidence: str = ""
    confidence_reason: str = ""
    caveats: tuple[str, ...] = ()


class NoAdvice(Struct, frozen=True):
    reason: str
    has_failed: bool = False  # a model was asked


async def consult(gathered: Gathered, model: Model) -> Advice | NoAdvice:
    """A failure leaves the job to the merge."""
    request = _request(gathered, model)
    try:
        answer = await model.answer(request, gathered.files, REASONING)
        return _checked(answer, gathered, request, model.name)
    except ActionError as error:
        return NoAdvice(str(error), has_failed=True)


def _request(gathered: Gathered, model: Model) -> Request:
    # About half of the context goes to the findings, at four characters a token.
    room = model.backend.context_tokens * 2 // len(gathered.issues)
    limit = _EXCERPT_AT.get(gathered.options.depth.lower(), _USUAL_EXCERPT)
    agents = sorted({issue.agent for issue in gathered.issues})
    findings = [
        {
            "source": agents.index(issue.agent) + 1,
            "place": one_line(issue.place),
            "title": shortened(issue.title, max(room, 200)),
            "text": shortened(one_line(_text_of(issue, gathered)), max(min(limit, room - 250), 80)),
        }
        for issue in gathered.issues
    ]
    options = gathered.options
    given = {
        "Context": options.context,
        "Question": options.research_question,
        "Kind of question": options.query_type,
        "Depth": options.depth,
    }
    return fenced_request(
        "synthesis/system.txt",
        "synthesis/prompt.txt",
        _schema(gathered.is_review),
        is_review=gathered.is_review,
        given={name: one_line(text) for name, text in given.items() if text.strip()},
        findings=findings,
    )


def _text_of(issue: Issue, gathered: Gathered) -> str:
    document = gathered.documents[gathered.places[issue].path]
    return issue.fix if gathered.is_review else research_of(document).excerpts[issue]


def _schema(is_review: bool) -> dict[str, Any]:
    text, number = {"type": "string"}, {"type": "integer"}

    def several(item: Mapping[str, Any]) -> dict[str, Any]:
        return {"type": "array", "items": item}

    sides = several(object_of({"finding": number, "quote": text}))
    disagreements = several(object_of({"subject": text, "sides": sides}))
    if is_review:
        groups = several(object_of({"findings": several(number)}))
        return object_of({"groups": groups, "disagreements": disagreements, "overview": text})
    return object_of(
        {
            "groups": several(
                object_of({"findings": several(number), "title": text, "summary": text})
            ),
            "disagreements": disagreements,
            "answer": text,
            "confidence_reason": text,
            "confidence": {"type": "string", "enum": list(LEVELS)},
        }
    )


def _checked(answer: Mapping[str, Any], gathered: Gathered, request: Request, name: str) -> Advice:
    numbers = [number for group in answer["groups"] for number in group["findings"]]
    if gathered.is_review and len(set(numbers)) < len(numbers):
        raise ActionError("The model put one finding in two groups.")
    # The numbers that stand for findings and sources are no facts.
    sent = re.sub(r"(?m)^Finding \d+, source \d+|^<<<.*", "", request.prompt)
    known, caveats = {*_FACT.findall(sent), *re.findall(r"\d+", sent)}, []

    def prose(text: str, what: str) -> str:
        unknown = [fact for fact in _FACT.findall(text) if fact not in known]
        if unknown:
            caveats.append(
                f"The model's {what} was left out: {shortened(unknown[0], 60)} is in no finding."
            )
        return "" if unknown else shortened(one_line(text), MAX_PROSE)

    groups = tuple(
        Group(
            tuple(_issue(number, gathered) for number in dict.fromkeys(group["findings"])),
            prose(group.get("title", ""), "title for a theme"),
            prose(group.get("summary", ""), "summary of a theme"),
        )
        for group in answer["groups"]
    )
    if not gathered.is_review and not all(group.members for group in groups):
        raise ActionError("The model gave a theme that rests on no finding.")
    clashes = []
    for each in answer["disagreements"]:
        sides = tuple(quote for side in each["sides"] for quote in _quotes(side, gathered))
        is_verified = len(sides) == len(each["sides"]) and len({s.at.path for s in sides}) > 1
        if is_verified and (subject := prose(each["subject"], "disagreement")):
            clashes.append(Clash(shortened(subject, 80), sides))
        elif not is_verified:
            caveats.append(
                "A disagreement that the model saw was left out: its quotes are not in two reports."
            )
    key = "overview" if gathered.is_review else "answer"
    main = prose(answer[key], key)
    reason = prose(answer.get("confidence_reason", ""), "reason for its confidence")
    confidence = answer.get("confidence", "") if main else ""
    return Advice(name, main, groups, (*clashes,), confidence, reason, (*dict.fromkeys(caveats),))


def _issue(number: int, gathered: Gathered) -> Issue:
    if not 1 <= number <= len(gathered.issues):
        raise ActionError(f"The model named finding {number}, which no report has.")
    return gathered.issues[int(number) - 1]


def _quotes(side: Mapping[str, Any], gathered: Gathered) -> Iterator[Quote]:
    document = gathered.documents[gathered.places[_issue(side["finding"], gathered)].path]
    spans = [s for section in document.sections for s in spans_of(side["quote"], section)]
    for span in spans[:1]:
        yield Quote(document.locate(span.section, span.start, span.end), words_of(span))
