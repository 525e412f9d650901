"""Puts one task at a time to the model. Every answer is a flat object of short fields."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from msgspec import Struct

from tiebreak.features.mediation.flows.inputs import Inputs
from tiebreak.features.mediation.flows.passages import fitted
from tiebreak.features.mediation.flows.veil import Order, hidden, hidden_in_notes, revealed
from tiebreak.features.mediation.parser.fields import is_filled
from tiebreak.models.backends import Request, estimate_tokens
from tiebreak.models.facts import Facts
from tiebreak.models.fence import fenced_request
from tiebreak.models.model import Model
from tiebreak.models.schemas import object_of
from tiebreak.outcome import ActionError
from tiebreak.text.escaping import shortened
from tiebreak.text.phrases import counted, listed

REASONING = "high"
NEITHER = "neither"
_PROMPT_SHARE = 0.6  # of the context; the rest is for the answer, and for a low estimate
_ATTEMPTS = 2


class Field(Struct, frozen=True):
    """A name that starts with `@` is asked once for each report."""

    name: str
    asks: str = ""  # empty where the field before it has said enough
    choices: Sequence[str | int] = ()
    is_optional: bool = False
    is_proposal: bool = False  # such as a deadline, which no report need have


class Task(Struct, frozen=True):
    title: str  # for the user, while it runs
    instruction: str
    fields: Sequence[Field]
    focus: str = ""  # chooses the passages, where the reports are too long
    notes: str = ""  # what has been concluded so far


class Answer(Struct, frozen=True):
    """With the teams' names back in place. A field of one report is asked for with its team."""

    values: Mapping[str, str]
    order: Order

    def text(self, name: str, team: int | None = None) -> str:
        return self.values[self._key(name, team)]

    def score(self, name: str, team: int) -> Decimal:
        return Decimal(self.text(name, team))

    def series(self, name: str, team: int | None = None) -> dict[str, int]:
        """The texts of `name_1`, `name_2` and so on, each once and with its number."""
        numbers: dict[str, int] = {}
        for number in range(1, 10):
            if text := self.values.get(self._key(f"{name}_{number}", team)):
                numbers.setdefault(text, number)
        return numbers

    def _key(self, name: str, team: int | None) -> str:
        return name if team is None else f"report_{self.order.index(team) + 1}_{name}"


class Mediator(Struct):
    inputs: Inputs
    model: Model
    announce: Callable[[str], None]
    remarks: str = ""  # the user's, in a revision
    cut: set[str] = set()  # what the model could not hold
    added: list[str] = []  # one fact for each sentence that was left out

    @property
    def gaps(self) -> list[str]:
        gaps = []
        if self.cut:
            gaps.append(f"The model could hold only a part of {listed(sorted(self.cut))}.")
        if self.added:
            facts = listed(shortened(fact, 60) for fact in dict.fromkeys(self.added))
            left_out = f"Tiebreak left out {counted(len(self.added), 'sentence')} of the model's"
            gaps.append(f"{left_out}, because no input has {facts}.")
        return gaps

    async def in_both_orders(self, task: Task) -> list[Answer]:
        """The answer with each team first."""
        return await self._ask(task, [(0, 1), (1, 0)])

    async def once(self, task: Task) -> Answer:
        return (await self._ask(task, [tuple(range(len(self.inputs.reports)))]))[0]

    async def _ask(self, task: Task, orders: Sequence[Order]) -> list[Answer]:
        self.announce(task.title)
        texts = await asyncio.to_thread(self._reports, task)  # long reports take long to cut
        sources = (report.source.text for report in self.inputs.reports)
        known = Facts(*sources, *self._asked(task).values(), task.notes, self.remarks)
        answers: dict[Order, Answer] = {}
        for _ in range(_ATTEMPTS):
            waiting = [order for order in orders if order not in answers]
            requests = [self._request(task, order, texts) for order in waiting]
            replies = await self.model.answers(requests, self.inputs.files, REASONING)
            for order, raw in zip(waiting, replies, strict=True):
                if answer := self._read(task, order, raw, known):
                    answers[order] = answer
            if len(answers) == len(orders):
                return [answers[order] for order in orders]
        raise ActionError(
            f"{task.title}: twice the model left a field empty, or filled it only with figures "
            "that are in no report. Nothing was written. Try again, or choose another model."
        )

    def _asked(self, task: Task) -> dict[str, str]:
        bounds = self.inputs.brief.bounds if self.inputs.brief else ""
        return {
            "Main question": self._held(self.inputs.main_question, "the main question", 6),
            "Scope and constraints": self._held(bounds, "the brief's scope", 6),
            "Key question": task.focus,
        }

    def _held(self, text: str, name: str, parts: float) -> str:
        held = shortened(text, int(self.model.backend.context_tokens / parts))
        if held != text:
            self.cut.add(name)
        return held

    def _reports(self, task: Task) -> list[str]:
        """Each has an equal share of the room. One may use what the other leaves."""
        reports = self.inputs.reports
        empty = self._request(task, tuple(range(len(reports))), [""] * len(reports))
        room = int(self.model.backend.context_tokens * _PROMPT_SHARE)
        room -= estimate_tokens(empty.system + empty.prompt)
        if room < 100 * len(reports):
            raise ActionError(
                "The model's context leaves no room for the reports. Use a model with a larger "
                "one, and set context_tokens in Tiebreak's config.toml to what it can read."
            )
        share, texts = room // len(reports), []
        spare = sum(max(share - estimate_tokens(report.source.text), 0) for report in reports)
        for team, report in enumerate(reports):
            text, is_all = fitted(report, task.focus or self.inputs.main_question, share + spare)
            texts.append(text)
            if not is_all:
                self.cut.add(f"the report of {self.inputs.names[team]}")
        return texts

    def _request(self, task: Task, order: Order, texts: Sequence[str]) -> Request:
        asked, inputs = _expanded(task.fields), self.inputs
        notes = self._held(task.notes, "the evaluation so far", 1.5)
        return fenced_request(
            "mediation/system.txt",
            "mediation/prompt.txt",
            object_of({name: _schema(each) for name, each in asked.items()}),
            brief={k: hidden(v, inputs, order) for k, v in self._asked(task).items() if v},
            notes=hidden_in_notes(notes, inputs, order),
            remarks=hidden_in_notes(self.remarks, inputs, order),
            reports=[hidden(texts[team], inputs, order) for team in order],
            instruction=task.instruction,
            fields=asked,
        )

    def _read(
        self, task: Task, order: Order, raw: Mapping[str, Any], known: Facts
    ) -> Answer | None:
        """None if a field that is needed is empty."""
        values, added = {}, []
        for name, each in _expanded(task.fields).items():
            value = revealed(str(raw[name]), self.inputs.names, order)
            if not each.choices:
                value, new = (value, []) if each.is_proposal else known.checked(value)
                added += new
                value = value if is_filled(value) else ""
                if not value and not each.is_optional:
                    return None
            values[name] = value
        self.added += added
        return Answer(values, order)


def _expanded(fields: Sequence[Field]) -> dict[str, Field]:
    asked = {}
    for each in fields:
        for prefix in ("report_1_", "report_2_"):
            asked[each.name.replace("@", prefix)] = each
    return asked


def _schema(each: Field) -> dict[str, Any]:
    if not each.choices:
        return {"type": "string"}
    kind = "integer" if isinstance(each.choices[0], int) else "string"
    return {"type": kind, "enum": [*each.choices]}
