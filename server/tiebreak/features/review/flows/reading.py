"""Has a model read excerpts of a dossier for conflicts, or takes an answer from elsewhere."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct, field

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.grouping import Layout
from tiebreak.features.review.excerpts import Excerpt, as_text, excerpts_of, files_of
from tiebreak.features.review.flows.portions import Part, ranges_of, split, tokens_of
from tiebreak.features.review.flows.verdict_schema import MAX_POSITIONS, verdict_fields
from tiebreak.features.review.flows.verification import verified
from tiebreak.features.review.parser import KINDS, Receipt, Reported, Review
from tiebreak.models.backends import Request, estimate_tokens
from tiebreak.models.fence import fenced_request
from tiebreak.models.gate import Gate, printed
from tiebreak.models.model import Model
from tiebreak.models.schemas import object_of, outside_answer
from tiebreak.outcome import ActionError
from tiebreak.session.calls import sending
from tiebreak.session.host import Dispatch, Host
from tiebreak.text.digest import digest_of
from tiebreak.text.phrases import counted

MAX_CALLS = 60
OUTSIDE_MODEL = "an outside model"
_ALL = "all"

Task = Literal["review", "reports", "selection"]


class Reading(Struct, frozen=True, eq=False, dict=True):
    """What a model is to read."""

    task: Task
    gate: Gate
    layout: Layout
    dossier: Dossier
    everything: Sequence[Excerpt]  # all that may be sent, of which the others are a part
    excerpts: Sequence[Excerpt]
    stored: Review
    withheld: Mapping[str, str]  # why a file of the dossier is no part of `everything`
    selection: Sequence[Excerpt] = ()

    @property
    def files(self) -> list[str]:
        return files_of([*self.selection, *self.excerpts])

    @property
    def is_whole(self) -> bool:
        return self.task == "review" and len(self.excerpts) == len(self.everything)

    @cached_property
    def digests(self) -> tuple[str, str]:
        """Of the dossier, and of what is chosen from it."""
        chosen = self.task + _wording(self.excerpts) + _wording(self.selection)
        return digest_of(_wording(self.everything)), _ALL if self.is_whole else digest_of(chosen)

    def receipt_from(self, model: Model) -> Receipt | None:
        """An earlier reading by this model that makes this one needless."""
        text, sent = self.digests
        enough = (sent, _ALL) if self.task == "review" else (sent,)
        earlier = (r for r in self.stored.read if r.text == text and r.model == model.name)
        return next((receipt for receipt in earlier if receipt.sent in enough), None)


class Result(Struct, frozen=True):
    reading: Reading
    # Each with the model's own words on it, which may hold a verdict.
    findings: Mapping[Reported, Mapping[str, Any]] = field(default_factory=dict)
    dropped: int = 0
    not_compared: tuple[str, ...] = ()
    receipt: Receipt | None = None  # for a new reading by a back end
    earlier: Receipt | None = None  # if no call was needed

    @property
    def caveats(self) -> list[str]:
        count = counted(self.dropped, "finding")
        dropped = f"Dropped {count} that did not quote two sides found in the text."
        return [*([dropped] if self.dropped else []), *self.not_compared]


def files_read(readings: Sequence[Reading]) -> list[str]:
    return sorted({path for reading in readings for path in reading.files})


def sendable(gate: Gate, dossier: Dossier) -> tuple[list[Excerpt], dict[str, str]]:
    """A reading's `everything` and `withheld`."""
    withheld = gate.withheld(dossier.by_path)
    return [each for each in excerpts_of(dossier) if each.path not in withheld], withheld


def parts_for(reading: Reading, model: Model) -> tuple[list[Part], tuple[str, ...]]:
    """What each call is sent, and sentences that say what is then not compared."""
    empty = _request(reading.task, [""], reading.selection)
    # The other half is for the answer, and for text that takes more tokens than estimated.
    room = (model.backend.context_tokens - estimate_tokens(empty.system + empty.prompt)) // 2
    is_hopeless = tokens_of(reading.excerpts) > MAX_CALLS * room
    parts, too_long = ([], []) if is_hopeless else split(reading.excerpts, room)
    if is_hopeless or len(parts) > MAX_CALLS or (too_long and not parts):
        raise ActionError(
            f"{reading.layout.name} does not fit in {MAX_CALLS} calls to a model that holds "
            f"{model.backend.context_tokens:,} tokens. Send less, as with `review --since`, or "
            "use a model with a larger context and set context_tokens."
        )
    gaps = unread(reading)
    if too_long:
        gaps.append(f"Not read, as too long for the model: {_ranges(too_long, reading)}.")
    if len(parts) > 1:
        gaps.append(
            f"The text was too large for one call, and was read in {len(parts)} parts. "
            "Lines in different parts were not compared."
        )
        gaps += (f"Part {n}: {_ranges(part, reading)}" for n, part in enumerate(parts, 1))
    return parts, tuple(gaps)


async def read(host: Host, reading: Reading, model: Model, purpose: str) -> Result:
    if earlier := reading.receipt_from(model):
        return Result(reading, not_compared=earlier.not_compared, earlier=earlier)
    # To split a large dossier takes long enough to hold up keystrokes.
    parts, gaps = await asyncio.to_thread(parts_for, reading, model)
    if not parts:
        return Result(reading, not_compared=gaps)
    findings: dict[Reported, Mapping[str, Any]] = {}
    dropped, lines = 0, sum(excerpt.size for excerpt in reading.excerpts)
    dispatch = Dispatch(model, reading.files, f"{lines:,} lines", purpose, len(parts))
    async with sending(host, dispatch):
        with model.resumable() as reader:
            for part in parts:
                request = _request(reading.task, [as_text(part)], reading.selection)
                for said in (await reader.answer(request, reading.files))["conflicts"]:
                    if found := verified(
                        said, reading.dossier, part, reading.selection, model.name
                    ):
                        findings.setdefault(found, said)
                    else:
                        dropped += 1
    receipt = Receipt(*reading.digests, model.name, date.today().isoformat(), gaps)
    return Result(reading, findings, dropped, gaps, receipt)


def printed_prompt(readings: Sequence[Reading]) -> str:
    """One prompt for any agent or chat window. It is never split."""
    texts = [as_text(reading.excerpts) for reading in readings]
    request = _request(readings[0].task, texts, readings[0].selection, is_outside=True)
    return printed(request, [(reading.gate, reading.files) for reading in readings])


def answered(readings: Sequence[Reading], text: str) -> list[Result]:
    """The results of an answer to `printed_prompt`, checked against the text as it is now."""
    answer = outside_answer(text, _schema(judges=readings[0].task != "review"))
    left, found = answer["conflicts"], []
    for each in readings:
        tried = [
            (verified(said, each.dossier, each.excerpts, each.selection, OUTSIDE_MODEL), said)
            for said in left
        ]
        found.append({reported: said for reported, said in tried if reported})
        left = [said for reported, said in tried if not reported]
    return [
        Result(each, findings, len(left) if each is readings[-1] else 0, tuple(unread(each)))
        for each, findings in zip(readings, found, strict=True)
    ]


def _request(
    task: Task, texts: Sequence[str], selection: Sequence[Excerpt], *, is_outside: bool = False
) -> Request:
    # An outside model gets one prompt, so it has to judge what it finds in the same answer.
    judges = is_outside and task != "review"
    return fenced_request(
        "review/reader_system.txt",
        "review/reader_prompt.txt",
        _schema(judges=judges),
        task=task,
        judges=judges,
        texts=texts,
        selection=as_text(selection),
    )


def _schema(*, judges: bool) -> dict[str, Any]:
    text = {"type": "string"}
    conflict = {
        "sides": {
            "type": "array",
            "items": object_of({"file": text, "quote": text, "value": text}),
        },
        "explanation": text,
        "subject": text,
        "kind": {"type": "string", "enum": list(KINDS)},
        **(verdict_fields(MAX_POSITIONS) if judges else {}),
    }
    return object_of({"conflicts": {"type": "array", "items": object_of(conflict)}})


def unread(reading: Reading) -> list[str]:
    gaps = [*reading.withheld.values()]
    if unreadable := [p for p in reading.layout.paths if p not in reading.dossier.by_path]:
        gaps.append(f"Not read: {', '.join(unreadable)}. `tiebreak check` says why.")
    if reading.excerpts and reading.task != "reports" and not reading.is_whole:
        sent, total = (sum(e.size for e in each) for each in (reading.excerpts, reading.everything))
        start = "selection" if reading.selection else "changed passages"
        if sent < total:
            gaps.append(f"Only the {start} and related lines were read: {sent} of {total:,}.")
    return gaps


def _ranges(part: Sequence[Excerpt], reading: Reading) -> str:
    return ranges_of(part, reading.everything)


def _wording(excerpts: Sequence[Excerpt]) -> str:
    by_path: dict[str, list[str]] = {}
    for excerpt in excerpts:
        by_path.setdefault(excerpt.path, []).append(excerpt.wording)
    return "\n".join(f"{path}\n{' '.join(wordings)}" for path, wordings in by_path.items())
