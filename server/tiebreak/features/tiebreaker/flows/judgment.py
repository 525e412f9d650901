"""Puts a conflict to a model twice, in different orders, and compares the answers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from msgspec import Struct

from tiebreak.features.decisions.flows.sides import Side
from tiebreak.features.review.flows.verdict_schema import CONFIDENCE, MAX_POSITIONS, verdict_fields
from tiebreak.features.tiebreaker.flows.case import Case
from tiebreak.models.backends import Request
from tiebreak.models.fence import fenced_request
from tiebreak.models.model import Model
from tiebreak.models.schemas import object_of
from tiebreak.outcome import ActionError
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.patterns import regex
from tiebreak.workspace.templates import letter

SIDE_BUDGET = 2000  # characters
MAX_ANSWER = 1200  # characters of each part
_BY_LETTER = regex(r"\b[Pp]osition ([A-Z])\b")


class Opinion(Struct, frozen=True):
    winner: Side | None  # None if the positions do not conflict
    trade_offs: str
    reason: str
    confidence: str


class Verdict(Struct, frozen=True):
    case: Case
    opinions: tuple[Opinion, ...]  # one for each order that was asked
    model: str
    day: date

    @property
    def is_undecided(self) -> bool:
        return len({opinion.winner for opinion in self.opinions}) > 1

    @property
    def confidence(self) -> str:
        levels = (opinion.confidence for opinion in self.opinions)
        return "LOW" if self.is_undecided else min(levels, key=CONFIDENCE.index)

    @property
    def summary(self) -> str:
        winner = self.opinions[0].winner
        if self.is_undecided:
            return "undecided, because the model's answer changed with the order"
        advice = f"advises {winner.value}" if winner else "sees no conflict"
        return f"the model {advice}, with {self.confidence.lower()} confidence"


async def judge(case: Case, model: Model) -> Verdict:
    if len(case.sides) > MAX_POSITIONS:
        raise ActionError(
            f"A tiebreaker weighs up to {MAX_POSITIONS} positions, and this has {len(case.sides)}."
        )
    # Rotating moves every position, where reversing would leave the middle one in its place.
    orders = (case.sides, (*case.sides[1:], case.sides[0]))
    requests = [_request(case, order, model) for order in orders]
    with model.resumable() as resumed:
        answers = await resumed.answers(requests, [*case.files, *(case.seen or ())])
    return Verdict(case, (*map(opinion_from, answers, orders),), model.name, date.today())


def _request(case: Case, order: Sequence[Side], model: Model) -> Request:
    # Half of a small model's context is left for the instructions and the answer.
    budget = min(SIDE_BUDGET, model.backend.context_tokens * 2 // (len(order) + 1))
    names = "|".join(re.escape(name) for name in sorted(case.sources, key=len, reverse=True))

    def told(parts: Iterable[str], limit: int = budget) -> str:
        text = re.sub(rf"(?<!\w)(?:{names})(?!\w)", "a document", " ".join(parts))
        return shortened(one_line(text), limit)

    is_secret = case.seen == ()  # so the subject and the values may quote what must not be sent
    positions = [
        {
            "role": side.role,
            "headings": told([" > ".join(side.passage.headings)], 200),
            "value": told([side.passage.at.quote if is_secret else side.value], 200),
            "text": told([side.passage.statement, *side.reasons, *_restatements(side)]),
        }
        for side in order
    ]
    return fenced_request(
        "tiebreaker/judge_system.txt",
        "tiebreaker/judge_prompt.txt",
        object_of(verdict_fields(len(order))),
        subject="not stated" if is_secret else told([case.subject], 200),
        background=told(case.background),
        positions=positions,
    )


def _restatements(side: Side) -> list[str]:
    others = dict.fromkeys(passage.statement for passage in side.passages)
    return list(others)[1:]


def opinion_from(answer: Mapping[str, Any], order: Sequence[Side | None]) -> Opinion:
    """`order` has None for a position that the model saw, and that the conflict lacks."""
    by_letter = {letter(index): side for index, side in enumerate(order) if side}

    def value_of(found: re.Match[str]) -> str:
        return f"“{by_letter[found[1]].value}”" if found[1] in by_letter else found[0]

    def words(name: str) -> str:
        # The letters that the model saw are not the ones that the reader will.
        return shortened(one_line(_BY_LETTER.sub(value_of, answer[name])), MAX_ANSWER)

    if not words("reason"):
        raise ActionError("The model gave a verdict with no reason. Try again, or another model.")
    if answer["winner"] not in (*by_letter, "none"):
        raise ActionError(f"The model chose {answer['winner']}, which is no position here.")
    winner = by_letter.get(answer["winner"])
    return Opinion(winner, words("trade_offs"), words("reason"), answer["confidence"])
