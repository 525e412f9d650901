"""Puts one task at a time to the model. Every answer is a flat object of short fields."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct, field

from tiebreak.features.mediation.flows.inputs import Inputs
from tiebreak.features.mediation.flows.passages import fitted
from tiebreak.features.mediation.flows.veil import (
    Order,
    data_in,
    hidden,
    label,
    revealed,
    without_new_data,
)
from tiebreak.features.mediation.parser.lines import is_filled
from tiebreak.models.backends import Request, estimate_tokens
from tiebreak.models.fence import fenced_request
from tiebreak.models.model import Model
from tiebreak.models.schemas import object_of
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.text.escaping import one_line, shortened
from tiebreak.workspace.templates import render

REASONING = "high"
MAX_FIELD = 900  # characters
MAX_REMARKS = 4000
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
    """With the teams' names back in place. A field of one report is under (name, team)."""

    order: Order
    values: Mapping[str | tuple[str, int], Any]

    def text(self, name: str, team: int | None = None) -> str:
        return str(self.values[name if team is None else (name, team)])

    def texts(self, name: str, team: int | None = None) -> list[str]:
        """The fields `name_1`, `name_2` and so on that are filled, each once."""
        names = (f"{name}_{number}" for number in range(1, 10))
        given = (self.values.get(each if team is None else (each, team), "") for each in names)
        return list(dict.fromkeys(filter(None, given)))


class Mediator(Struct):
    inputs: Inputs
    model: Model
    announce: Callable[[str], None] = lambda _: None
    remarks: str = ""  # the user's, in a revision
    shortened_for: set[int] = field(default_factory=set)
    sentences_dropped: int = 0

    @property
    def gaps(self) -> list[str]:
        """What the model did not read, and what it said that was left out."""
        gaps = []
        if cut := " and ".join(self.inputs.names[team] for team in sorted(self.shortened_for)):
            gaps.append(
                f"The model could not hold all of the report{'s' * (len(self.shortened_for) > 1)} "
                f"of {cut}, and read the passages nearest to each question."
            )
        if self.sentences_dropped:
            gaps.append(
                f"Of the model's sentences, {self.sentences_dropped} had a figure or address that "
                "is in no input. Such sentences are left out."
            )
        return gaps

    async def in_both_orders(self, task: Task) -> list[Answer]:
        """The answer with each team first."""
        return await self._ask(task, [(0, 1), (1, 0)])

    async def once(self, task: Task) -> Answer:
        return (await self._ask(task, [tuple(range(len(self.inputs.reports)))]))[0]

    async def _ask(self, task: Task, orders: Sequence[Order]) -> list[Answer]:
        self.announce(task.title)
        texts = await asyncio.to_thread(self._reports, task)  # long reports take long to cut
        given = [*(report.source.text for report in self.inputs.reports), self._background(task)]
        known = data_in([*given, task.instruction])
        answers: dict[Order, Answer] = {}
        for _ in range(_ATTEMPTS):
            waiting = [order for order in orders if order not in answers]
            requests = [self._request(task, order, texts) for order in waiting]
            replies = await self.model.answers(requests, self.inputs.files, REASONING)
            for order, raw in zip(waiting, replies, strict=True):
                answer, lacking = self._read(task, order, raw, known)
                if not lacking:
                    answers[order] = answer
            if len(answers) == len(orders):
                return [answers[order] for order in orders]
        raise ActionError(
            f"{task.title}: twice the model left a field empty, or filled it only with figures "
            "that are in no report. Nothing was written. Try again, or choose another model."
        )

    def _background(self, task: Task) -> str:
        inputs, limit = self.inputs, self.model.backend.context_tokens // 3
        return render(
            "mediation/background.txt",
            main_question=shortened(inputs.main_question, limit // 2),
            bounds=shortened(inputs.brief.bounds if inputs.brief else "", limit // 2),
            focus=task.focus,
            notes=shortened(task.notes, 2 * limit),
            remarks=self.remarks,
        )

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
            self.shortened_for |= set() if is_all else {team}
        return texts

    def _request(self, task: Task, order: Order, texts: Sequence[str]) -> Request:
        asked = _expanded(task.fields, order)
        return fenced_request(
            "mediation/system.txt",
            "mediation/prompt.txt",
            object_of({name: _schema(each) for name, (each, _) in asked.items()}),
            background=hidden(self._background(task), self.inputs, order),
            reports=[hidden(texts[team], self.inputs, order) for team in order],
            instruction=task.instruction,
            fields={name: each for name, (each, _) in asked.items()},
        )

    def _read(
        self, task: Task, order: Order, raw: Mapping[str, Any], known: set[str]
    ) -> tuple[Answer, bool]:
        values: dict[str | tuple[str, int], Any] = {}
        dropped, lacking = 0, False
        for name, (each, team) in _expanded(task.fields, order).items():
            value = raw[name]
            if isinstance(value, str):
                value = shortened(revealed(value, self.inputs.names, order), MAX_FIELD)
            if not each.choices:
                value, count = (value, 0) if each.is_proposal else without_new_data(value, known)
                value, dropped = value if is_filled(value) else "", dropped + count
                lacking = lacking or not (value or each.is_optional)
            values[each.name if team is None else (each.name[1:], team)] = value
        self.sentences_dropped += 0 if lacking else dropped
        return Answer(order, values), lacking


def read_remarks(remarks: str, sections: Sequence[str]) -> str:
    if not sections and not remarks.strip():
        raise BadSettings("Say what to reconsider, or name a section to redo.")
    if len(remarks) > MAX_REMARKS:
        raise BadSettings(f"The remarks are too long: over {MAX_REMARKS:,} characters.")
    return one_line(remarks)


def which_report(name: str, asks: str) -> Field:
    return Field(name, asks, (label(0), label(1), NEITHER))


def _expanded(fields: Sequence[Field], order: Order) -> dict[str, tuple[Field, int | None]]:
    asked: dict[str, tuple[Field, int | None]] = {}
    for each in fields:
        if each.name.startswith("@"):
            asked |= {
                f"report_{i + 1}_{each.name[1:]}": (each, team) for i, team in enumerate(order)
            }
        else:
            asked[each.name] = each, None
    return asked


def _schema(each: Field) -> dict[str, Any]:
    if not each.choices:
        return {"type": "string"}
    return {
        "type": "integer" if isinstance(each.choices[0], int) else "string",
        "enum": [*each.choices],
    }
