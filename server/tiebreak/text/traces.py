"""Looks for rare phrases in a long text, and after an edit only near the edit."""

import re
from collections.abc import Callable
from typing import NamedTuple

_LONGEST = 200  # characters, of what a trace must see


class _Searched(NamedTuple):
    text: str
    absent: set[re.Pattern[str]]
    absent_before: set[re.Pattern[str]]  # from the text that was searched before this one
    changed: tuple[int, int]  # outside this range, the two texts are the same


_last = _Searched("", set(), set(), (0, 0))


def has_trace(text: str, *traces: re.Pattern[str]) -> bool:
    """True if any of the patterns is found. They may not look behind or ahead."""
    global _last
    searched = _last
    if searched.text is not text:
        searched = _last = _Searched(text, set(), searched.absent, _changed(searched.text, text))
    for trace in traces:
        if trace not in searched.absent:
            start, end = searched.changed if trace in searched.absent_before else (0, len(text))
            if trace.search(text, start, end) and trace.search(text):
                return True
            searched.absent.add(trace)
    return False


def _changed(old: str, new: str) -> tuple[int, int]:
    shortest = min(len(old), len(new))
    head = _longest(shortest, lambda a, b: new.startswith(old[a:b], a))
    tail = _longest(
        shortest - head,
        lambda a, b: new.endswith(old[len(old) - b : len(old) - a], 0, len(new) - a),
    )
    return max(0, head - _LONGEST), len(new) - tail + _LONGEST


def _longest(most: int, is_same: Callable[[int, int], bool]) -> int:
    """Nearly how far two texts are the same. Halving compares no character twice."""
    same = 0
    while most - same > _LONGEST // 4:
        middle = (same + most) // 2
        same, most = (middle, most) if is_same(same, middle) else (same, middle)
    return same
