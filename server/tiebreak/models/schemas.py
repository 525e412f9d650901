"""The shape that a model's answer must have."""

from collections.abc import Mapping
from typing import Any

from tiebreak.models.backends import BackendError, parse_answer
from tiebreak.outcome import failing_on


def object_of(properties: Mapping[str, Any]) -> dict[str, Any]:
    """As strict providers want it: every property is required, and no other is allowed."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(properties),
        "additionalProperties": False,
    }


def outside_answer(text: str, schema: dict[str, Any]) -> dict[str, Any]:
    """An answer that the user brings, from whoever was handed the prompt."""
    with failing_on(BackendError):
        return parse_answer(text, schema)
