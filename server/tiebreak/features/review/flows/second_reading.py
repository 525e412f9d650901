"""The second reading: a model tries to reconcile each report, and gives a verdict."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.section import Section
from tiebreak.features.review.coverage import awaiting_a_verdict
from tiebreak.features.review.excerpts import Excerpt, files_of
from tiebreak.features.review.flows.background import beside
from tiebreak.features.review.flows.portions import split
from tiebreak.features.review.flows.prompts import SECOND_LINES, TICKET, second_request, with_ticket
from tiebreak.features.review.flows.reading import OUTSIDE_MODEL, Reading, room_in, today
from tiebreak.features.review.flows.related import LINES, with_related
from tiebreak.features.review.flows.verification import MAX_EXPLANATION, holders_of, requoted
from tiebreak.features.review.parser import Reported, SecondReading
from tiebreak.features.review.pins import pinned, sections_of
from tiebreak.findings import Verdict
from tiebreak.models.backends import Request, estimate_tokens
from tiebreak.models.gate import printed
from tiebreak.models.model import Model
from tiebreak.models.schemas import outside_answer
from tiebreak.outcome import ActionError
from tiebreak.text.digest import digest_of
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.phrases import counted

_WITH_PASSAGES = 4  # reports that share one call's lines
_REPORT_TOKENS = 400  # with its verdict, in the half of the context that the text leaves free

Verdicts = dict[Reported, SecondReading]
_Sides = dict[Reported, list[Excerpt]]  # the lines that each one quotes


class Hearing(Struct, frozen=True, eq=False, dict=True):
    """Some reports of one dossier, and the text by which they are judged."""

    reading: Reading
    reports: Sequence[Reported]
    excerpts: Sequence[Excerpt]

    @cached_property
    def shown(self) -> list[Reported]:
        return [_as_shown(report, self.reading) for report in self.reports]

    @property
    def files(self) -> set[str]:
        return {*files_of(self.excerpts)}.union(*(report.sources for report in self.shown))

    @property
    def tokens(self) -> int:
        request = _request([self])
        return estimate_tokens(request.system + request.prompt)


def hearings_for(reading: Reading, model: Model | None = None) -> list[Hearing]:
    """One for each call. With no model there is one prompt, of any size."""
    if not (sides := _sides_of_those_due(reading)):
        return []
    room = room_in(model, second_request([""], [])) if model else 1 << 30
    if any(report.due == "dossier" for report in sides):
        return [*_with_the_dossier(reading, sides, room)]
    batches = _batches(sides, _WITH_PASSAGES) if model else [sides]
    return [_with_passages(reading, batch, room) for batch in batches]


async def judge(hearing: Hearing, model: Model) -> Verdicts:
    answer = await model.answer(_request([hearing]), hearing.files)
    return _verdicts([hearing], answer, model.name)


def printed_hearings(hearings: Sequence[Hearing]) -> str:
    request = with_ticket(_request(hearings), _ticket(hearings))
    return printed(request, [(each.reading.gate, each.files) for each in hearings])


def verdicts_given(hearings: Sequence[Hearing], text: str, *, same_context: bool) -> Verdicts:
    """Those of an answer to `printed_hearings`."""
    ticket = _ticket(hearings)
    answer = outside_answer(text, with_ticket(_request(hearings), ticket).answer_schema)
    if answer.get(TICKET, ticket) != ticket:
        raise ActionError("The findings have changed since that prompt. Print it again.")
    return _verdicts(hearings, answer, OUTSIDE_MODEL, same_context)


def _verdicts(
    hearings: Sequence[Hearing], answer: Mapping[str, Any], model: str, same_context: bool = False
) -> Verdicts:
    """A wrong id puts the others in doubt too, so the whole answer is refused."""
    verdicts: Verdicts = {}
    reports = [(report, each.reading.dossier) for each in hearings for report in each.reports]
    for said in answer["verdicts"]:
        if not 1 <= said["id"] <= len(reports):
            shown = counted(len(reports), "report")
            raise ActionError(f"The answer has the id {said['id']}, and the prompt has {shown}.")
        reason = shortened(one_line(said["reason"]), MAX_EXPLANATION)
        report, dossier = reports[said["id"] - 1]
        pins = pinned(report, dossier)
        assert pins
        verdict = Verdict(said["verdict"])
        given = SecondReading(verdict, reason, model, today(), sections_of(pins), same_context)
        if verdicts.setdefault(report, given).verdict is not verdict:
            raise ActionError(f"The answer has two verdicts for the id {said['id']}.")
    return verdicts


def _sides_of_those_due(reading: Reading) -> _Sides:
    """Without a report that has a side which may not be sent."""
    dossier, sides = reading.dossier, _Sides()
    by_section: dict[Section, list[Excerpt]] = defaultdict(list)
    for excerpt in reading.everywhere:
        by_section[excerpt.section].append(excerpt)
    for report, pins in awaiting_a_verdict(reading.stored, dossier):
        holding = [holders_of(span, by_section[span.section], dossier) for span in pins.firsts]
        if all(holding):
            sides[report] = [*chain.from_iterable(holding)]
    return sides


def _with_the_dossier(reading: Reading, sides: _Sides, room: int) -> Iterator[Hearing]:
    """Each report goes with the part that has most of it."""
    parts = split(reading.everything, room)[0] or [[]]
    held, groups = [set(part) for part in parts], [_Sides() for _ in parts]
    for report, own in sides.items():
        shares = [len(each.intersection(own)) for each in held]
        groups[shares.index(max(shares))][report] = own
    for part, group in zip(parts, groups, strict=True):
        for batch in _batches(group, max(1, room // _REPORT_TOKENS)):
            quoted = [*chain.from_iterable(batch.values())]
            yield Hearing(reading, [*batch], [*part, *quoted, *beside(quoted, reading.background)])


def _with_passages(reading: Reading, sides: _Sides, room: int) -> Hearing:
    quoted = dict.fromkeys(chain.from_iterable(sides.values()), frozenset[str]())
    lines = (LINES - SECOND_LINES) * math.ceil(len(sides) / _WITH_PASSAGES) - len(sides)
    candidates = [*reading.everything, *beside(quoted, reading.background)]
    parts, _ = split(with_related(quoted, candidates, lines), room)
    related = next((part for part in parts if not quoted.keys().isdisjoint(part)), [])
    return Hearing(reading, [*sides], [*quoted, *related])


def _batches(sides: _Sides, size: int) -> list[_Sides]:
    pairs = [*sides.items()]
    return [dict(pairs[n : n + size]) for n in range(0, len(pairs), size)]


def _request(hearings: Sequence[Hearing]) -> Request:
    texts = [each.reading.text_of(each.excerpts, marks_edits=False) for each in hearings]
    return second_request(texts, [report for each in hearings for report in each.shown])


def _as_shown(report: Reported, reading: Reading) -> Reported:
    """The first reader's own words may quote a file that has since been kept from models."""
    now = requoted(report, reading.dossier)
    if reading.gate.still_open(report.sources, files_of(reading.everywhere)):
        return now
    return replace(now, subject=f"A conflict of {now.kind}", explanation="", sources=())


def _ticket(hearings: Sequence[Hearing]) -> str:
    now = (requoted(x, each.reading.dossier) for each in hearings for x in each.reports)
    return digest_of("\n".join(side.sentence for each in now for side in each.sides), 8)
