"""The fields of a verdict, which a judge gives, and an outside reader with each conflict."""

from typing import Any

from tiebreak.workspace.templates import letter

MAX_POSITIONS = 12
CONFIDENCE = ("LOW", "MEDIUM", "HIGH")


def verdict_fields(positions: int) -> dict[str, Any]:
    return {
        "trade_offs": {"type": "string"},
        "reason": {"type": "string"},
        "winner": {"type": "string", "enum": [*map(letter, range(positions)), "none"]},
        "confidence": {"type": "string", "enum": list(reversed(CONFIDENCE))},
    }
