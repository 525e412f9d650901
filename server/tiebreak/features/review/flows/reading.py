"""The first reading: a model looks through excerpts for conflicts, here or somewhere else."""

import asyncio
import os
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.excerpts import Excerpt, Line, as_text, excerpts_of, files_of, size_of
from tiebreak.features.review.flows.portions import Part, ranges_of, split, tokens_of
from tiebreak.features.review.flows.prompts import TICKET, first_request, with_ticket
from tiebreak.features.review.flows.verification import Unquoted, verified
from tiebreak.features.review.parser import Comparison, Reported, Review
from tiebreak.features.review.receipts import digest_of_all
from tiebreak.findings import Finding
from tiebreak.models.backends import Request, estimate_tokens
from tiebreak.models.gate import Gate, printed
from tiebreak.models.model import Model
from tiebreak.models.schemas import outside_answer
from tiebreak.outcome import ActionError
from tiebreak.session.calls import sending
from tiebreak.session.host import Dispatch, Host
from tiebreak.text.digest import digest_of
from tiebreak.text.phrases import counted

MAX_CALLS = 60
OUTSIDE_MODEL = "an outside model"
_MAX_DROPPED = 10  # that are named

Task = Literal["review", "reports", "selection"]


class Reading(Struct, frozen=True, eq=False, dict=True):
    """What a model is to read of one dossier. That may be nothing."""

    task: Task
    gate: Gate
    layout: Layout
    dossier: Snapshot
    everything: Sequence[Excerpt]  # all that may be sent, of which the others are a part
    excerpts: Sequence[Excerpt]
    stored: Review
    withheld: Mapping[str, str]  # why a file of the dossier is no part of `everything`
    selection: Sequence[Excerpt] = ()
    unread: frozenset[Excerpt] = frozenset()  # what a review is for; the rest is to compare with
    is_whole: bool = False  # as a first review is
    background: Sequence[Excerpt] = ()  # all that may be sent from outside the dossier
    elsewhere: Sequence[Finding] = ()  # a conflict between two dossiers is stored by only one

    @property
    def files(self) -> list[str]:
        return files_of([*self.selection, *self.excerpts])

    @cached_property
    def everywhere(self) -> list[Excerpt]:
        return [*self.everything, *self.background]

    @cached_property
    def digests(self) -> tuple[str, str]:
        """Of the dossier, and of what is chosen from it."""
        chosen = self.task + _digest(self.excerpts) + _digest(self.selection)
        return _digest(self.everything), digest_of(chosen)

    def text_of(self, part: Sequence[Excerpt], *, marks_edits: bool = True) -> str:
        edited = self.unread if marks_edits and not self.is_whole else ()
        outside = {each.path for each in part} - {*self.layout.paths}
        return as_text(part, self.everywhere, edited, outside)


class Result(Struct, frozen=True, dict=True):
    reading: Reading
    model: str = ""  # empty where no call was needed
    # Each with the model's own words on it, which may hold a verdict.
    findings: Mapping[Reported, Mapping[str, Any]] = field(default_factory=dict)
    read: Sequence[Excerpt] = ()
    dropped: Sequence[str] = ()  # why, for each
    not_compared: tuple[str, ...] = ()

    @cached_property
    def newly_read(self) -> set[Line]:
        return {each.content for each in self.reading.unread.intersection(self.read)}

    @property
    def caveats(self) -> list[str]:
        count = counted(len(self.dropped), "finding")
        dropped = [f"Dropped {count} that did not quote two sides found in the text."]
        return [*dropped * bool(self.dropped), *self.dropped[:_MAX_DROPPED], *self.not_compared]

    @property
    def comparison(self) -> Comparison | None:
        """For a reading that no section's receipt could stand for."""
        if self.reading.task == "review" or self.model in ("", OUTSIDE_MODEL):
            return None
        return Comparison(*self.reading.digests, self.model, today(), self.not_compared)


def today() -> str:
    return date.today().isoformat()


def sendable(gate: Gate, dossier: Dossier) -> tuple[list[Excerpt], dict[str, str]]:
    """A reading's `everything` and `withheld`."""
    withheld = gate.withheld(each.path for each in dossier.documents)
    return [each for each in excerpts_of(dossier) if each.path not in withheld], withheld


def room_in(model: Model, request: Request) -> int:
    """The other half is for the answer, and for text that takes more tokens than estimated."""
    return (model.backend.context_tokens - estimate_tokens(request.system + request.prompt)) // 2


def parts_for(reading: Reading, model: Model) -> tuple[list[Part], tuple[str, ...]]:
    """What each call is sent, and sentences that say what is then not compared."""
    room = room_in(model, _request([reading], [()]))
    is_hopeless = tokens_of(reading.excerpts) > MAX_CALLS * max(room, 0)
    parts, too_long = ([], []) if is_hopeless else split(reading.excerpts, room)
    if is_hopeless or len(parts) > MAX_CALLS or (too_long and not parts):
        raise ActionError(
            f"{reading.layout.name} does not fit in {MAX_CALLS} calls to a model that holds "
            f"{model.backend.context_tokens:,} tokens. Send less, as with `review --since`, or "
            "use a model with a larger context and set context_tokens."
        )
    gaps, everywhere = unread(reading), reading.everywhere
    if too_long:
        gaps.append(f"Not read, as too long for the model: {ranges_of(too_long, everywhere)}.")
    if reading.unread:
        parts = [part for part in parts if not reading.unread.isdisjoint(part)]
    if len(parts) > 1:
        gaps.append(
            f"The text was too large for one call, and was read in {len(parts)} parts. "
            "Lines in different parts were not compared."
        )
        gaps += (f"Part {n}: {ranges_of(part, everywhere)}" for n, part in enumerate(parts, 1))
    return parts, tuple(gaps)


async def read_part(reading: Reading, part: Part, model: Model) -> Result:
    files = files_of([*part, *reading.selection])
    answer = await model.answer(_request([reading], [part]), files)
    findings, dropped = _sifted(answer["conflicts"], reading, part, model.name, files)
    return Result(reading, model.name, findings, part, [why for _, why in dropped])


async def read(host: Host, reading: Reading, model: Model, purpose: str) -> Result:
    """All parts or none, for reports and selections. A review keeps each part as it comes."""
    for each in reading.stored.read:
        if (each.text, each.sent, each.model) == (*reading.digests, model.name):
            return Result(reading, not_compared=each.not_compared)
    # To split a large dossier takes long enough to hold up keystrokes.
    parts, gaps = await asyncio.to_thread(parts_for, reading, model)
    lines = f"{size_of(reading.excerpts):,} lines"
    async with sending(host, Dispatch(model, reading.files, lines, purpose, len(parts))):
        with model.resumable() as reader:
            results = [await read_part(reading, part, reader) for part in parts]
    return joined(reading, results, gaps)


def joined(reading: Reading, results: Sequence[Result], gaps: tuple[str, ...]) -> Result:
    return Result(
        reading,
        results[0].model if results else "",
        {found: said for each in results for found, said in each.findings.items()},
        [excerpt for each in results for excerpt in each.read],
        [why for each in results for why in each.dropped],
        gaps,
    )


def printed_prompt(readings: Sequence[Reading]) -> str:
    """One prompt for any agent or chat window. It is never split."""
    return printed(_outside_request(readings), [(each.gate, each.files) for each in readings])


def answered(readings: Sequence[Reading], text: str) -> list[Result]:
    """The results of an answer to `printed_prompt`, checked against the text as it is now."""
    answer = outside_answer(text, _outside_request(readings).answer_schema)
    is_outdated = answer.get(TICKET, _ticket(readings)) != _ticket(readings)
    left, results = [(said, "") for said in answer["conflicts"]], []
    for each in readings:
        # An agent can open the files, and so may quote lines that the prompt left out.
        others = each.everywhere if each.task == "review" else ()
        shown = [*each.excerpts, *others]
        # An outdated prompt may have held a file that is now kept from models.
        sources = [] if is_outdated else _files_in(readings, each.gate.root)
        findings, left = _sifted([said for said, _ in left], each, shown, OUTSIDE_MODEL, sources)
        read, gaps = each.excerpts, unread(each)
        if is_outdated and read:
            read, gaps = (), ["The text has changed since that prompt, so it is still unread."]
        results.append(Result(each, OUTSIDE_MODEL, findings, read, (), (*gaps,)))
    return [*results[:-1], replace(results[-1], dropped=[why for _, why in left])]


def unread(reading: Reading) -> list[str]:
    gaps = [*reading.withheld.values()]
    if unreadable := [p for p in reading.layout.paths if p not in reading.dossier.by_path]:
        gaps.append(f"Not read: {', '.join(unreadable)}. `tiebreak check` says why.")
    sent, total = size_of(reading.excerpts), size_of(reading.everything)
    if reading.selection and sent < total:
        gaps.append(f"Only the selection and related lines were read: {sent} of {total:,}.")
    return gaps


def _files_in(readings: Sequence[Reading], root: Path) -> list[str]:
    """As seen from `root`, since one prompt may hold the text of several projects."""
    files = (each.gate.root / path for each in readings for path in each.files)
    return [Path(os.path.relpath(file, root)).as_posix() for file in files]


def _sifted(
    conflicts: Iterable[Mapping[str, Any]],
    reading: Reading,
    shown: Sequence[Excerpt],
    model: str,
    sources: Sequence[str],
) -> tuple[dict[Reported, Mapping[str, Any]], list[tuple[Mapping[str, Any], str]]]:
    """Those that are in the text, and the others, each with the cause."""
    findings, dropped = dict[Reported, Mapping[str, Any]](), []
    for said in conflicts:
        try:
            found = verified(said, reading.dossier, shown, reading.selection, model)
            if sources:
                found = replace(found, sources=(*sorted({*sources, *found.paths}),))
            if any(side.path in reading.layout.own for side in found.sides):
                findings.setdefault(found, said)
        except Unquoted as error:
            dropped.append((said, str(error)))
    return findings, dropped


def _request(
    readings: Sequence[Reading], parts: Sequence[Sequence[Excerpt]], *, judges: bool = False
) -> Request:
    texts = [reading.text_of(part) for reading, part in zip(readings, parts, strict=True)]
    return first_request(readings[0].task, texts, as_text(readings[0].selection), judges=judges)


def _outside_request(readings: Sequence[Reading]) -> Request:
    shown = [each for each in readings if each.excerpts] or readings
    # For a tiebreaker an outside model gets one prompt, so it judges in the same answer.
    request = _request(shown, [each.excerpts for each in shown], judges=shown[0].task != "review")
    return with_ticket(request, _ticket(readings))


def _ticket(readings: Sequence[Reading]) -> str:
    return digest_of("".join(each.digests[1] for each in readings if each.excerpts), 8)


def _digest(excerpts: Iterable[Excerpt]) -> str:
    return digest_of_all(each.content for each in excerpts)
