"""What a decision can be for, and the words in which Tiebreak writes each."""

import re
from string import ascii_lowercase

from tiebreak.documents.markers import Key
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import set_off

SYNTHESIS, OTHER = "synthesis", "other"  # the choices besides a position's letter

BOX = regex(
    r"^[ \t]*[-*+][ \t]+\[(?P<mark>[ x✓✔]?)\][ \t*_]+(?:(?:accept +)?position (?P<letter>[a-z])\b"
    rf"|(?:accept +)?(?P<{SYNTHESIS}>synthesis)|(?P<{OTHER}>provide alternative)).*",
    re.MULTILINE | re.IGNORECASE,
)
_NOT_A_POSITION = {SYNTHESIS: "Accept Synthesis", OTHER: "Alternative direction"}
_IN_A_SENTENCE = {SYNTHESIS: "a synthesis", OTHER: "another direction"}


def choices_on(key: Key) -> list[str]:
    return [*ascii_lowercase[: len(key.values)], *_NOT_A_POSITION]


def choice_of_box(box: re.Match[str]) -> str:
    return box["letter"].lower() if box["letter"] else box.lastgroup or OTHER


def index_of(choice: str) -> int | None:
    """In a key's values. None for a synthesis or another direction."""
    return ascii_lowercase.index(choice) if len(choice) == 1 else None


def choice_named(choice: str, key: Key) -> str:
    """`Position B (5 seconds)`."""
    value = _value(choice, key)
    return _NOT_A_POSITION.get(choice) or f"Position {choice.upper()}{value and f' ({value})'}"


def worded(choice: str, key: Key) -> str:
    """As a record's decision."""
    return _NOT_A_POSITION.get(choice) or f"Accept {choice_named(choice, key)}"


def in_a_sentence(choice: str, key: Key) -> str:
    """Completes `Decide for …`."""
    value = set_off(_value(choice, key))
    return _IN_A_SENTENCE.get(choice) or value or f"Position {choice.upper()}"


def _value(choice: str, key: Key) -> str:
    index = index_of(choice)
    return key.values[index] if index is not None and index < len(key.values) else ""
