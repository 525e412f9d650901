import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tiebreak.session.buffers import Buffer, TextChange

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
TEXTS = st.text("ab\r\né😀\u2028\x0c\x85\ufeff", max_size=12)


def replacing(start, end, text):
    start, end = ({"line": line, "character": character} for line, character in (start, end))
    return msgspec.convert({"range": {"start": start, "end": end}, "text": text}, TextChange)


def position(before, encoding):
    codec, unit = CODECS[encoding]
    lines = re.split("\r\n|\r|\n", before)
    return len(lines) - 1, len(lines[-1].encode(codec)) // unit


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, st.sampled_from([*CODECS]), st.data())
def test_any_changes_leave_the_text_that_the_editor_has(text, encoding, data):
    buffer = Buffer("file:///plan.md", 1, text)
    for version in range(2, 5):
        changes = []
        for typed in data.draw(st.lists(TEXTS, max_size=3)):
            places = [n for n in range(len(text) + 1) if text[max(n - 1, 0) : n + 1] != "\r\n"]
            start, end = sorted(data.draw(st.sampled_from(places or [0])) for _ in range(2))
            ends = position(text[:start], encoding), position(text[:end], encoding)
            changes.append(replacing(*ends, typed))
            text = text[:start] + typed + text[end:]
        buffer = buffer.changed(version, changes, encoding)
        assert (buffer.text, buffer.version) == (text, version)


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("one\r\ntwo", [replacing((0, 99), (0, 99), "!")], "one!\r\ntwo"),
        ("one\ntwo\n", [replacing((1, 1), (99, 0), "")], "one\nt"),
        ("one\ntwo", [replacing((1, 1), (0, 1), "-")], "o-wo"),
        ("one", [replacing((1, 0), (1, 0), "two\n")], "one\ntwo\n"),
        ("one", [TextChange("a\nb"), replacing((1, 0), (1, 1), "c")], "a\nc"),
    ],
    ids=["past a line", "past the text", "backwards", "no final break", "whole, then part"],
)
def test_odd_changes(before, changes, after):
    assert Buffer("file:///plan.md", 1, before).changed(2, changes, "utf-16").text == after
