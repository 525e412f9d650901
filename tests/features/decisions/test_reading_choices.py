"""A ticked box wins, then words that clearly pick one position. Nothing else decides."""

import re

import pytest

from tests.features.decisions.desk import DECIDE, ESCALATE
from tests.support.project import PLAN, RECORD, SPEC
from tiebreak.documents.markers import Key
from tiebreak.features.decisions.flows.insertion import insert_section
from tiebreak.features.decisions.parser.choices import choice_in
from tiebreak.findings import Severity, State

PENDING = "[pending: a position's letter or value, because…]"
KEY = Key("Upload timeout", ("30 seconds", "5 seconds"))
FOR_B = """B
b.
Position B is right, because a stalled upload ties up a worker
B is safer
B is the better option
B is safer than A
B it is
B wins
(B)
I'd go with B
B makes more sense
B is more secure
B works better for us
Prefer B
I prefer position B over A
We'll go with option B for now
Let's go for B
Option 2
Agreed: B
Yes, B
B, not A
B rather than 30 seconds
B (5 seconds)
B - 30 seconds is too long
B. A is too slow.
B, because A might hang if the link drops
B is safer, so we go with B
B, as it fails fast
B because workers are few, and links drop
Final answer: B
Position B (5 seconds) on upload timeout.
B (5 seconds) is right
Not A. B.
5 s is right
Use 5000 ms instead of 30 s
Set the upload timeout to 5 seconds
Workers are few, so B
Because workers are few, we choose B
Accept Position B (5 seconds)
Position B (5 seconds), on Upload timeout. Why wait? Decided by the owner on 2026-03-02."""
FOR_NOTHING = """Not sure yet
Ask legal first
Ask legal first, then B
B?
Maybe B
B, probably
B. Not sure yet
B if legal agrees
B, unless phones fail
A or B
A, B
A and B
B for phones, A for desktops
B for phones; A for desktops
B (30 seconds)
Not B
B is simpler. A is safer.
B is an option
B (to be confirmed)
5 seconds more
B: no
B (rejected)
B - too short
B is wrong
B is not right
B is too short
B is riskier than A
B is safer, but too short
Position B (5 seconds) is wrong
Position C
5 s is too short
More than 5 seconds
15 seconds
A good question
A longer timeout
Neither
Both are fine
Synthesis is not possible
Position A: rejected, it ties up workers
Position A (30 seconds): rejected
B is safer. But we go with A.
B. Actually, A.
B is right. Edit: changed to A.
B - no, scratch that
B is safer. Waiting for legal to confirm.
B, but only in staging
B as long as legal agrees
B as a last resort
B. The team will vote.
B must be approved
B, not B
B…
B ❌
~~B~~
B, because it is safer. Then again, A.
B because it is safer, but we keep A
B because it is safer unless phones fail
B because it is safer (overruled)
Synthesis: rejected, it is too complex
Synthesis: 15 seconds. Edit: changed to A.
Synthesis. Waiting for legal.
Position B (5 seconds), on Upload timeout. Decided on 2026-03-02. Edit: changed to A.
If workers are few, so be it"""


@pytest.mark.parametrize(
    ("words", "choice"),
    [
        *((words, "b") for words in FOR_B.splitlines()),
        *((words, "") for words in FOR_NOTHING.splitlines()),
        ("A is a good choice", "a"),
        ("A over B", "a"),
        ("A synthesis: 15 seconds", "synthesis"),
        ("Accept Synthesis", "synthesis"),
        ("Another direction: ask the user", ""),
        ("Another direction: stream it", "other"),
        ("Alternative direction: ask the user", "other"),
        ("Stream it, on Upload timeout. Decided by the owner on 2026-03-02, in CON-001.", "other"),
    ],
)
def test_words_decide_only_when_they_clearly_pick(words, choice):
    assert choice_in(words, KEY) == choice


@pytest.mark.parametrize("joint", [". ", ", ", "; ", " - ", ": ", " (", " "])
@pytest.mark.parametrize("rest", ["legal has to look", "withdrawn", "that was last week"])
def test_no_clear_choice_outlives_words_that_are_not_understood(joint, rest):
    unreasoned = (each for each in FOR_B.splitlines() if not re.search("because|, as ", each))
    # The fixes put this very form before the author's own words.
    own = (each for each in unreasoned if not each.startswith("Accept Position B ("))
    assert [each for each in own if choice_in(each + joint + rest, KEY)] == []


def losers(desk):
    return [
        at.path
        for each in desk.shown("conflict/")
        for at in each.locations
        if each.state is State.DECIDED
    ]


@pytest.mark.parametrize(
    ("title", "lost"),
    [
        ("30 seconds", [SPEC]),
        ("for 5 seconds", [PLAN]),
        ("synthesis", [PLAN, SPEC]),
        ("another", [PLAN, SPEC]),
    ],
)
def test_an_unclear_verdict_leaves_the_warning_on_and_offers_each_choice(desk, title, lost):
    desk.do(insert_section)
    desk.change(PLAN, PENDING, "Not sure yet")
    assert (desk.finding().state, desk.finding().severity) == (State.OPEN, Severity.WARNING)
    (asking,) = desk.shown("record/undecided")
    assert (asking.locations[0].quote, len(asking.fixes)) == ("Not sure yet", 4)
    desk.fix("record/undecided", title)
    assert (losers(desk), desk.shown("record/")) == (lost, [])
    assert "Not sure yet" in desk.read()


def test_a_box_in_an_entry_wins_too(desk):
    desk.do(insert_section)
    desk.change(PLAN, "- **Position B**", "- [x] **Position B**")
    assert losers(desk) == [PLAN]


@pytest.mark.parametrize("status", ["Open", "Resolved"])
def test_an_unclear_decision_leaves_a_record_open(desk, status):
    desk.cli(*ESCALATE)
    desk.change(RECORD, "**Status**: Open", f"**Status**: {status}")
    desk.change(RECORD, "**Decision**: [pending]", "**Decision**: Ask legal first")
    assert desk.finding().state is State.ESCALATED
    assert {"record/open", "record/undecided"} <= {*desk.rules()} - {"record/unfinished"}
    desk.cli("decide", "CON-001", "--why", "Done", exits=2)
    desk.fix("record/undecided", "for 5 seconds")
    desk.cli("decide", "CON-001", "--why", "Done")
    assert losers(desk) == [PLAN]


@pytest.mark.parametrize(
    "words", ["Position B is right", "The short one", "Position A", "[pending]"]
)
@pytest.mark.parametrize("status", ["Open", "Resolved"])
def test_completing_a_decision_keeps_the_ticked_box(active, words, status):
    active.cli(*ESCALATE)
    active.change(RECORD, "**Status**: Open", f"**Status**: {status}")
    active.change(RECORD, "[ ] Accept Position B", "[x] Accept Position B")
    active.change(RECORD, "**Decision**: [pending]", f"**Decision**: {words}")
    assert losers(active) == ([PLAN] if status == "Resolved" else [])
    active.cli("decide", "CON-001", "--why", "Fail fast")
    assert (active.read(RECORD).count("[x]"), losers(active)) == (1, [PLAN])
    assert "[x] Accept Position B" in active.read(RECORD)
    assert words in active.read(RECORD) or words == "[pending]"
    assert "**Decision**: Position B (5 seconds)" in active.read()
    assert active.shown("record/") == []


def test_words_that_go_against_the_box_are_shown_and_can_be_made_to_count(desk):
    desk.cli(*ESCALATE)
    desk.cli(*DECIDE)
    desk.change(RECORD, "**Decision**: Accept Position A (30 seconds)", "**Decision**: B")
    (found,) = desk.shown("record/")
    assert (
        found.message == "CON-001 says 5 seconds, but the box for 30 seconds is ticked, and counts"
    )
    assert [fix.arguments[1] for fix in found.fixes] == ["a", "b"]
    desk.cli("decide", "CON-001", "--for", "b")
    assert (losers(desk), desk.shown("record/")) == ([PLAN], [])


def test_words_beside_the_box_for_another_direction_are_that_direction(desk):
    desk.cli(*ESCALATE)
    desk.change(RECORD, "[ ] Provide", "[x] Provide")
    desk.change(RECORD, "**Decision**: [pending]", "**Decision**: Stream the file")
    desk.cli("decide", "CON-001", "--why", "No limit is needed")
    assert desk.status()["records"][0]["decision"] == "Stream the file"
    assert "**Decision**: Alternative direction: Stream the file" in desk.read()
    assert desk.shown("record/") == []
