"""Turns a model's text into an answer that fits its schema."""

import re
from typing import Any

import msgspec

from tiebreak.models.backends.errors import BackendError, excerpt
from tiebreak.models.backends.shapes import tidied, type_of
from tiebreak.text.patterns import regex

MAX_ANSWER_CHARACTERS = 200_000
_ADVICE = "Try again, or choose another model."
# Chat windows, and servers that do not enforce a schema, put JSON in a code fence, often with a
# sentence before or after it. Some local models start with their thinking.
_FENCED = regex(r"(?!\{).*?```(?:json)?(.*)```.*", re.DOTALL | re.IGNORECASE)
# Or they put it on lines of its own, with no fence.
_OPENING = regex(r"^\{", re.MULTILINE)
_CLOSING = regex(r".*\}(?=[ \t\r]*$)", re.DOTALL | re.MULTILINE)
_THINKING = regex(r"\A<think>.*?</think>\s*", re.DOTALL)


def _number(text: str) -> float:
    """To JSON Schema, 8.0 is an integer."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = msgspec.json.Decoder(dict[str, Any], float_hook=_number)


def _json_in(text: str) -> str:
    if fenced := _FENCED.fullmatch(text):
        return fenced[1]
    opening = None if text.startswith("[") else _OPENING.search(text)
    whole = opening and _CLOSING.match(text, opening.start())
    return whole[0] if whole else text


def parse_answer(text: str, schema: dict[str, Any]) -> dict[str, Any]:
    if len(text) > MAX_ANSWER_CHARACTERS:
        raise BackendError(
            f"The model's answer is too large: over {MAX_ANSWER_CHARACTERS:,} characters. {_ADVICE}"
        )
    text = _THINKING.sub("", text.removeprefix("\ufeff").strip())
    if not text:
        raise BackendError(f"The model gave an empty answer, or refused to answer. {_ADVICE}")
    try:
        answer = _DECODER.decode(_json_in(text))
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise BackendError(
            f'The model did not answer with the JSON object asked for. It said "{excerpt(text)}". '
            + _ADVICE
        ) from None
    answer = tidied(answer, schema)
    try:
        msgspec.convert(answer, type_of(schema))
    except msgspec.ValidationError as fault:
        raise BackendError(
            f"The model's answer is malformed ({excerpt(str(fault))}). {_ADVICE}"
        ) from None
    return dict(answer)
