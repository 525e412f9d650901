"""One value in the form of another: exactly, or not at all."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tiebreak.documents.document import Document
from tiebreak.language.numbers import as_written
from tiebreak.language.rewriting import rewritten
from tiebreak.language.spellings import Name, respelled
from tiebreak.language.values import End, amounts_in, is_same_amount, values_in
from tiebreak.language.vocabulary import vocabulary_with


def statement_of(text):
    return Document("plan.md", text).sections[0].statements[0]


def value_in(text):
    values = values_in(statement_of(text), vocabulary_with(()))
    return min(values, key=lambda each: isinstance(each, Name))


def applied(text, pieces):
    for at, new in sorted(pieces, key=lambda piece: -piece[0].start):
        start = at.statement.start + at.start
        text = text[:start] + new + text[start + at.end - at.start :]
    return text


def fenced(line):
    return f"```\n{line}\n```"


@pytest.mark.parametrize(
    ("target", "source", "expected"),
    [
        ("Wait 30s.", "Wait ten seconds.", "Wait 10s."),
        ("Wait thirty seconds.", "Wait 10s.", "Wait ten seconds."),
        ("Wait 1 hour.", "Wait 24 hours.", "Wait 24 hours."),
        ("Wait 24 hours.", "Wait 1 hour.", "Wait 1 hour."),
        ("Wait 15 minutes.", "Wait 24h.", "Wait 24 hours."),
        ("Wait 30s.", "Wait 5 minutes.", "Wait 5min."),
        ("Wait **30** seconds.", "Wait 2 minutes.", "Wait **2** minutes."),
        ("Wait half a minute.", "Wait 10 s.", "Wait 10 seconds."),
        ("Wait 1 hour 30 minutes.", "Wait 2 hours.", "Wait 2 hours."),
        ("Wait 20 minutes.", "Wait 1 hour 30 minutes.", "Wait 90 minutes."),
        ("Set a 30-second timeout.", "Wait 8 minutes.", "Set an 8-minute timeout."),
        ("Set a 1 hour timeout.", "Wait 2 hours.", "Set a 2 hour timeout."),
        ("Make 3 retries.", "Make 1 retry.", "Make 1 retry."),
        ("Keep 500 rows.", "Keep 10,000 rows.", "Keep 10,000 rows."),
        ("Keep 10 000 rows.", "Keep 25,000 rows.", "Keep 25 000 rows."),
        ("Keep 10k rows.", "Keep 25,000 rows.", "Keep 25k rows."),
        ("Charge $5.00.", "Charge $7.5.", "Charge $7.50."),
        ("Keep some (1-100).", "Keep between 1 and 200.", "Keep some (1-200)."),
        ("Wait between 5 and 10 s.", "Wait 20-40 s.", "Wait between 20 and 40 s."),
        ("Wait 30 seconds.", "Wait between 5 and 10 seconds.", "Wait 5-10 seconds."),
        ("**Delay**: between 5 and 10 seconds", "Wait 30 s.", "**Delay**: 30 seconds"),
        (fenced("timeout: 30s"), "Wait 5 minutes.", fenced("timeout: 300s")),
        (fenced("WAIT_MS = 30_000"), "Wait 2 minutes.", fenced("WAIT_MS = 120_000")),
        (fenced("WAIT_MS = 5 * 60 * 1000"), "Wait 90 s.", fenced("WAIT_MS = 90 * 1000")),
        (fenced("WAIT_MS = 1000 * 60 * 5"), "Wait 8 min.", fenced("WAIT_MS = 1000 * 60 * 8")),
        (fenced("wait_seconds = 30.0"), "Wait 45 s.", fenced("wait_seconds = 45.0")),
        ("Test with JUnit 5.", "Test with JUnit 6.", "Test with JUnit 6."),
        ("Add a Redis cache.", "Add Memcached.", "Add a Memcached cache."),
        ("Order: Red > green > blue.", "Order: blue > red > green.", "Order: Blue > red > green."),
        # These cannot be written exactly.
        ("Wait for between 5 and 10 seconds.", "Wait 30 s.", None),
        ("Only 3 retries are made.", "Make 1 retry.", None),
        ("Make 3 retries.", "Make 5 attempts.", None),
        ("Wait 30 seconds.", "Keep 5 MB.", None),
        (fenced("TIMEOUT = 5000"), "Wait 10 seconds.", None),
        (fenced("wait_seconds = 30"), "Wait 500 ms.", None),
        (fenced("SIZE_BYTES = 3 * 7 * 1024"), "Keep 5 MB.", None),
        ("See [Redis](https://redis.io).", "Add Memcached.", None),
    ],
)
def test_a_value_is_written_in_the_form_of_its_place(target, source, expected):
    pieces = rewritten(value_in(target), value_in(source))
    assert (pieces and applied(target, pieces)) == expected


@pytest.mark.parametrize(
    ("old", "new", "like", "expected"),
    [
        ("scan_log", "scan_events", "ScanLog", "ScanEvents"),
        ("scan_log", "scan_events", "scanLog", "scanEvents"),
        ("scan_log", "parcel_scan_events", "SCAN_LOG", "PARCEL_SCAN_EVENTS"),
        ("scan_log", "scan_events", "--scan-log", "--scan-events"),
        ("user_id", "account_id", "UserID", "AccountID"),
        ("SCAN_LOG", "SCAN_EVENTS", "scanLog", "scanEvents"),
        ("Cache TTL", "Cache lifetime", "cache_ttl", "cache_lifetime"),
        ("scan_log", "scanLog", "SCAN_LOG", "SCAN_LOG"),
        ("src/auth/login.py", "src/auth/signin.py", "auth/login.py", "auth/signin.py"),
        ("src/auth/login.py", "lib/login.py", "login.py", "login.py"),
        (".spec.scanLog", ".spec.scanEvents", "ScanLog", "ScanEvents"),
        ("ScanLog", "ScanEvents", "scanlog", "scanevents"),
        ("scan_log", "logs/scan.txt", "ScanLog", None),
    ],
)
def test_a_name_keeps_each_spelling(old, new, like, expected):
    assert respelled(new, like, old) == expected


_UNITS = {"ms": 0.001, "second": 1, "minute": 60, "hour": 3600, "day": 86400}
_FRAMES = ["The scan ends after {}, at the latest.", "- **Scan timeout**: {}", "- Stop ({}) ✅ é"]


@st.composite
def durations(draw):
    """A line with one duration, and the text on either side of it."""
    figure = draw(st.sampled_from([1, 2, 8, 11, 30, 45, 90, 500, 1500, 30_000]))
    unit = draw(st.sampled_from(list(_UNITS)))
    full = unit + "s" * (figure != 1 and unit != "ms")
    prose = [
        f"{figure} {full}",
        f"{figure:,} {full}",
        f"{as_written(figure, 'one')} {full}",
        f"{figure}{'ms' if unit == 'ms' else unit[0]}",
        f"{figure}-{figure + 5} {unit}{'s' * (unit != 'ms')}",
        f"`{figure} {full}`",
        "half an hour",
        "1 hour 30 minutes",
    ]
    code = [f"{figure}", f"{figure:_}", f"{figure} * 1000", f"{figure} * 60 * 1000", f"{figure}.0"]
    forms = [(frame, each) for frame in _FRAMES for each in prose]
    forms += [(fenced(f"WAIT_{u} = {{}};"), each) for u in ("MS", "SECONDS") for each in code]
    frame, value = draw(st.sampled_from(forms))
    return frame.format(value), frame.split("{}")


@settings(max_examples=600, deadline=None)
@given(durations(), durations())
def test_a_changed_mention_parses_to_the_new_value_and_nothing_else_differs(one, other):
    (text, (before, after)), source = one, value_in(other[0])
    pieces = rewritten(value_in(text), source)
    if pieces is not None:
        result = applied(text, pieces)
        (now,) = (each for each in amounts_in(statement_of(result)) if not isinstance(each, End))
        assert math.isclose(now.low, source.low) and is_same_amount(now, source), result
        assert result.startswith(before) and result.endswith(after)
        assert result[len(before) : len(result) - len(after)].strip("`") == now.written
