"""While the same values stand in the same places, it is the same conflict."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.features.decisions.desk import Desk
from tests.support.project import PLAN, SPEC
from tiebreak.features.decisions.flows.insertion import insert_section

PENDING = "[pending: a position's letter or value, because…]"
OWNERS = ["Transfer", "Session", "Gateway", "Courier", "Webhook", "Archive", "Preview", "Ledger"]
MEASURES = ["timeout", "deadline", "expiry", "delay", "interval", "lifetime"]
FORMS = ["- **{}**: {}\n", "**{}:** {}\n", "| Setting | Value |\n|---|---|\n| {} | {} |\n"]
STEPS = {
    "escalated": lambda desk, at: desk.cli("escalate", at),
    "dismissed": lambda desk, at: desk.cli("dismiss", at, "--why", "Two things"),
    "decided": lambda desk, at: (
        desk.cli("escalate", at),
        desk.cli("decide", "CON-001", "--for", "a", "--why", "Phones"),
    ),
    "decided in the plan": lambda desk, _: (
        desk.do(insert_section),
        desk.change(PLAN, PENDING, "A"),
    ),
}


def states(desk):
    return {each["subject"].lower(): each["state"] for each in desk.status()["conflicts"]}


@settings(max_examples=60, deadline=None)
@given(
    step=st.sampled_from(list(STEPS)),
    forms=st.tuples(st.sampled_from(FORMS), st.sampled_from(FORMS)),
    owners=st.permutations(OWNERS),
    measure=st.sampled_from(MEASURES),
    spelling=st.sampled_from(["5 seconds", "5 s", "5000 ms"]),
    heading=st.sampled_from(["Limits", "Bounds"]),
    opening=st.sampled_from(["", "Some words.\n\n"]),
    has_look_alike=st.booleans(),
)
def test_no_rewording_that_keeps_the_values_loses_a_state(
    tmp_path_factory, step, forms, owners, measure, spelling, heading, opening, has_look_alike
):
    desk = Desk(tmp_path_factory.mktemp("reworded"))
    old, new, other = f"{owners[0]} timeout", f"{owners[1]} {measure}", f"{owners[2]} timeout"
    for path, form, value in zip((PLAN, SPEC), forms, ("30 seconds", "5 seconds"), strict=True):
        look_alike = f"\n- **{other}**: {value}\n" * has_look_alike
        desk.write(path, f"# Files\n\n## Limits\n\n{form.format(old, value)}{look_alike}")
    STEPS[step](desk, f"{SPEC}:{4 + forms[1].count(chr(10))}")

    for path in (PLAN, SPEC):
        desk.write(path, re.sub(f'(?<!"){old}', new, desk.read(path), count=1))
        desk.change(path, "## Limits\n\n", f"{opening}## {heading}\n\n{opening}")
    text = desk.read(SPEC)
    start = text.index(new)
    desk.write(SPEC, text[:start] + text[start:].replace("5 seconds", spelling, 1))

    expected = {new.lower(): step.split()[0]} | ({other.lower(): "open"} if has_look_alike else {})
    assert (states(desk), len(desk.status()["conflicts"])) == (expected, len(expected))
    assert desk.status()["record_problems"] == []


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("fate", ["deleted", "agreed", "agreed before the other came"])
def test_a_look_alike_does_not_inherit_the_state_of_a_conflict_that_has_gone(tmp_path, step, fate):
    desk, values = Desk(tmp_path), {PLAN: "30 seconds", SPEC: "5 seconds"}
    is_later = "before" in fate
    for path, value in values.items():
        other = "- Later\n" if is_later else f"- **Scan delay**: {value}\n"
        desk.write(path, f"# Files\n\n## Limits\n\n- **Upload timeout**: {value}\n{other}")
    STEPS[step](desk, f"{SPEC}:5")
    for path, value in values.items():
        line = "" if fate == "deleted" else "- **Upload timeout**: 30 seconds\n"
        desk.change(path, f"- **Upload timeout**: {value}\n", line)
        if is_later:
            desk.change(path, "- Later", f"- **Scan delay**: {value}")
    assert states(desk)["scan delay"] == "open"


def test_escalating_a_reworded_conflict_leads_to_its_record(tmp_path):
    desk = Desk(tmp_path)
    desk.cli("escalate", f"{SPEC}:5")
    for path in (PLAN, SPEC):
        desk.change(path, "**Upload timeout**", "**Transfer limit**")
    before = desk.files()
    assert "Already escalated as CON-001" in desk.cli("escalate", f"{SPEC}:5").stderr
    assert desk.files() == before


@pytest.mark.parametrize(
    ("step", "label"),
    [
        *((step, label) for step in [*STEPS][2:] for label in ("Upload time limit", "Upload wait")),
        ("decided", "Longest transfer"),
    ],
)
@pytest.mark.parametrize("form", FORMS)
def test_rewording_the_losing_label_alone_keeps_its_warning(tmp_path, step, label, form):
    desk = Desk(tmp_path)
    desk.write(SPEC, f"# Files\n\n## Limits\n\n{form.format('Upload timeout', '5 seconds')}")
    STEPS[step](desk, f"{SPEC}:{4 + form.count(chr(10))}")
    desk.change(SPEC, "Upload timeout", label)
    (found,) = desk.shown()
    assert (found.winner, [at.path for at in found.locations]) == ("30 seconds", [SPEC])
    desk.fix("conflict/", "Use 30 seconds")
    assert desk.shown() == []


def test_a_losing_option_keeps_its_warning_under_a_new_label(tmp_path):
    desk = Desk(tmp_path)
    desk.write(PLAN, "# Plan\n\n**Database**: PostgreSQL\n")
    desk.write(SPEC, "# Spec\n\n**Database**: MySQL\n")
    STEPS["decided"](desk, f"{SPEC}:3")
    desk.change(SPEC, "Database", "Where rows live")
    assert [at.quote for each in desk.shown() for at in each.locations] == ["MySQL"]


@pytest.mark.parametrize(
    "limits",
    [
        "- **Upload delay**: 5 seconds\n- **Upload timeout**: 30 seconds\n",
        "- **Icon**: Clip\n- **Scan timeout**: 5 seconds\n",
    ],
    ids=["corrected", "deleted"],
)
def test_another_things_value_does_not_become_the_loser(tmp_path, limits):
    desk = Desk(tmp_path)
    STEPS["decided"](desk, f"{SPEC}:5")
    desk.write(SPEC, f"# Spec\n\n## Limits\n\n{limits}")
    assert desk.shown() == []
