"""The two readings' requests. Both begin with the documents, so that a provider can cache those."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from tiebreak.features.review.excerpts import BACKGROUND, EDITED, GAP
from tiebreak.features.review.flows.verdict_schema import MAX_POSITIONS, verdict_fields
from tiebreak.features.review.parser import KINDS, Reported
from tiebreak.findings import Verdict
from tiebreak.models.backends import Request
from tiebreak.models.fence import fenced_request, unfenced
from tiebreak.models.schemas import object_of
from tiebreak.text.escaping import one_line

# The most lines, not counting blank ones, that each adds to the documents and the reports.
FIRST_LINES, SECOND_LINES = 22, 15
TICKET = "ticket"

_TEXT = {"type": "string"}


def first_request(
    task: str, texts: Sequence[str], selection: str = "", *, judges: bool = False
) -> Request:
    passage = {"file": _TEXT, "quote": _TEXT}
    side = object_of({**passage, "value": _TEXT, "also": _list_of(object_of(passage))})

    def answer_with(side: Mapping[str, Any]) -> dict[str, Any]:
        conflict = {
            "sides": _list_of(side),
            "explanation": _TEXT,
            "subject": _TEXT,
            "kind": {"type": "string", "enum": list(KINDS)},
            **(verdict_fields(MAX_POSITIONS) if judges else {}),
        }
        return object_of({"conflicts": _list_of(object_of(conflict))})

    accepts = answer_with(side | {"required": [*passage, "value"]})
    request = _request(
        "first_reading", answer_with(side), texts, selection, task=task, judges=judges
    )
    return dataclasses.replace(request, accepts=accepts)


def second_request(texts: Sequence[str], reports: Sequence[Reported]) -> Request:
    verdicts = {"type": "string", "enum": [each.value for each in Verdict]}
    judgment = object_of({"id": {"type": "integer"}, "reason": _TEXT, "verdict": verdicts})
    schema = object_of({"verdicts": _list_of(judgment)})
    return _request("second_reading", schema, texts, reports=[*map(_in_words, reports)])


def with_ticket(request: Request, ticket: str) -> Request:
    """An answer that is brought back later then shows whether it is for the text as it is."""
    accepts = request.answer_schema
    return dataclasses.replace(
        request,
        schema=object_of({TICKET: {"enum": [ticket]}, **request.schema["properties"]}),
        accepts=accepts | {"properties": {TICKET: _TEXT, **accepts["properties"]}},
    )


def _request(
    name: str, schema: dict[str, Any], texts: Sequence[str], selection: str = "", **values: object
) -> Request:
    whole = "\n".join(texts)
    return fenced_request(
        "review/system.txt",
        f"review/{name}.txt",
        schema,
        quoting=whole + selection,
        texts=texts,
        selection=selection,
        edited=EDITED if f"\n{EDITED}" in whole or GAP + EDITED in whole else "",
        gap=GAP.strip() if f"\n{GAP}" in whole else "",
        background=f"\n{BACKGROUND} " in whole,
        **values,
    )


def _list_of(item: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


def _in_words(report: Reported) -> str:
    sides = " Against ".join(f"{side.path}: “{side.quote}”." for side in report.sides)
    return unfenced(one_line(f"{report.subject}. {sides} {report.explanation}"))
