"""Turns a model's text into an answer that fits its schema."""

import re
from typing import Any

import msgspec

from tiebreak.models.backends.errors import BackendError, excerpt
from tiebreak.text.patterns import regex

MAX_ANSWER_CHARACTERS = 200_000
_ADVICE = "Try again, or choose another model."
# Chat windows, and servers that do not enforce a schema, put JSON in a code fence, often with a
# sentence before or after it. Some local models start with their thinking.
_FENCED = regex(r"(?!\{).*?```(?:json)?(.*)```.*", re.DOTALL | re.IGNORECASE)
_THINKING = regex(r"\A<think>.*?</think>\s*", re.DOTALL)


def parse_answer(text: str, schema: dict[str, Any]) -> dict[str, Any]:
    # Imported here because it is slow to load, and most commands never see an answer.
    from jsonschema import Draft202012Validator

    if len(text) > MAX_ANSWER_CHARACTERS:
        raise BackendError(
            f"The model's answer is too large: over {MAX_ANSWER_CHARACTERS:,} characters. {_ADVICE}"
        )
    text = _THINKING.sub("", text.removeprefix("\ufeff").strip())
    if not text:
        raise BackendError(f"The model gave an empty answer, or refused to answer. {_ADVICE}")
    fenced = _FENCED.fullmatch(text)
    try:
        answer = msgspec.json.decode(fenced[1] if fenced else text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise BackendError(
            f'The model did not answer with the JSON object asked for. It said "{excerpt(text)}". '
            + _ADVICE
        ) from None
    if fault := next(Draft202012Validator(schema).iter_errors(answer), None):
        place = "".join(f"{step}: " for step in fault.absolute_path)
        raise BackendError(
            f"The model's answer is malformed ({excerpt(place + fault.message)}). {_ADVICE}"
        )
    return answer
