"""The second reading: a model tries to reconcile each report, and gives a verdict."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.features.review.coverage import awaiting_a_verdict, sections_of
from tiebreak.features.review.excerpts import Excerpt, files_of
from tiebreak.features.review.flows.background import beside
from tiebreak.features.review.flows.portions import split
from tiebreak.features.review.flows.prompts import SECOND_LINES, TICKET, second_request, with_ticket
from tiebreak.features.review.flows.reading import OUTSIDE_MODEL, Reading, room_in, today
from tiebreak.features.review.flows.related import LINES, with_related
from tiebreak.features.review.flows.verification import MAX_EXPLANATION, lies_in, requoted
from tiebreak.features.review.parser import Reported, SecondReading
from tiebreak.features.review.pins import pinned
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

Verdicts = dict[Reported, SecondReading]


class Hearing(Struct, frozen=True, eq=False):
    """Some reports of one dossier, and the text by which they are judged."""

    reading: Reading
    reports: Sequence[Reported]
    excerpts: Sequence[Excerpt]

    @property
    def files(self) -> list[str]:
        return files_of(self.excerpts)

    @property
    def tokens(self) -> int:
        request = _request([self])
        return estimate_tokens(request.system + request.prompt)


def hearings_for(reading: Reading, model: Model | None = None) -> list[Hearing]:
    """One for each call. With no model there is one prompt, of any size."""
    sides = {
        report: found
        for report in awaiting_a_verdict(reading.stored, reading.dossier)
        if (found := _sides_of(report, reading))
    }
    if not sides:
        return []
    room = room_in(model, second_request([""], [])) if model else 1 << 30
    if any(report.due == "dossier" for report in sides):
        groups = _by_part(sides, split(reading.everything, room)[0] or [[]])
        return [
            Hearing(reading, batch, [*part, *_around(batch, sides, reading)])
            for part, reports in groups
            for batch in _batches(reports, room)
        ]
    reports, size = [*sides], _WITH_PASSAGES if model else len(sides)
    hearings = []
    for batch in (reports[n : n + size] for n in range(0, len(reports), size)):
        quoted = {each: frozenset[str]() for report in batch for each in sides[report]}
        lines = (LINES - SECOND_LINES) * -(-len(batch) // _WITH_PASSAGES) - len(batch)
        related = with_related(
            quoted, [*reading.everything, *beside(quoted, reading.background)], lines
        )
        parts = [part for part in split(related, room)[0] if not quoted.keys().isdisjoint(part)]
        hearings.append(Hearing(reading, batch, [*quoted, *(parts[0] if parts else ())]))
    return hearings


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


def _sides_of(report: Reported, reading: Reading) -> list[Excerpt]:
    """Empty if one of them may not be sent."""
    pins = pinned(report, reading.dossier)
    spans = [own[0].span for own in pins.sides] if pins else []
    everywhere = [*reading.everything, *reading.background]
    holding = [
        [e for e in everywhere if e.section is x.section and lies_in(x, [e], reading.dossier)]
        for x in spans
    ]
    return [each for own in holding for each in own] if all(holding) else []


def _around(
    reports: Sequence[Reported], sides: Mapping[Reported, Sequence[Excerpt]], reading: Reading
) -> list[Excerpt]:
    quoted = [excerpt for report in reports for excerpt in sides[report]]
    return [*quoted, *beside(quoted, reading.background)]


def _by_part(
    sides: Mapping[Reported, Sequence[Excerpt]], parts: Sequence[Sequence[Excerpt]]
) -> list[tuple[Sequence[Excerpt], list[Reported]]]:
    """Each report goes with the part that has most of it."""
    held, groups = [set(part) for part in parts], [(part, list[Reported]()) for part in parts]
    for report, own in sides.items():
        shares = [len(each.intersection(own)) for each in held]
        groups[shares.index(max(shares))][1].append(report)
    return groups


def _batches(reports: Sequence[Reported], room: int) -> list[Sequence[Reported]]:
    """The reports and their verdicts share the half of the context that the text leaves free."""
    size = max(1, room // 400)
    return [reports[n : n + size] for n in range(0, len(reports), size)]


def _request(hearings: Sequence[Hearing]) -> Request:
    texts = [each.reading.text_of(each.excerpts, marks_edits=False) for each in hearings]
    reports = [_as_shown(x, each.reading) for each in hearings for x in each.reports]
    return second_request(texts, reports)


def _as_shown(report: Reported, reading: Reading) -> Reported:
    """The first reader's own words may quote a file that has since been kept from models."""
    sources = {each.path for side in report.sides for each in side.also}
    sources.update(each.path for each in reading.stored.sections if not each.is_standing)
    now = requoted(report, reading.dossier)
    is_open = sources <= {*files_of([*reading.everything, *reading.background])}
    return now if is_open else replace(now, subject=f"A conflict of {now.kind}", explanation="")


def _ticket(hearings: Sequence[Hearing]) -> str:
    now = (requoted(x, each.reading.dossier) for each in hearings for x in each.reports)
    return digest_of("\n".join(side.sentence for each in now for side in each.sides), 8)
