import re

import pyromark
import pytest

from tests.features.decisions.desk import DISMISS, TASKS
from tests.support.project import PLAN, SPEC, SPEC_TEXT
from tiebreak.findings import Severity

MARKER = (
    '<!-- tiebreak: dismissed "Upload timeout" "30 seconds" "5 seconds" '
    'why="One is the server\'s" -->'
)
PLACES = {
    "item": "- **Upload timeout**: 5 seconds\n- Another item\n",
    "nested item": "1. Limits\n   - **Upload timeout**: 5 seconds\n   - Another\n2. More\n",
    "paragraph": "Some words.\n**Upload timeout**: 5 seconds\n\nMore words.",
    "table": "| Setting | Value |\n|---|---|\n| Upload timeout | 5 seconds |\n| Icon | Clip |\n",
    "quote": "> Note\n>\n> - **Upload timeout**: 5 seconds\n",
    "fence": "```python\nUPLOAD_TIMEOUT_SECONDS = 5\n```\n",
    "footnote": "Bounded[^1].\n\n[^1]: Agreed.\n    **Upload timeout**: 5 seconds\n",
    "typographic list": "• **Upload timeout**: 5 seconds\n• Another item\n",
    "raw HTML": "<limits>\n  <a>One</a>\n    **Upload timeout**: 5 seconds\n</limits>\n",
    "under a tag": "<action>\n\n    - **Upload timeout**: 5 seconds\n\n</action>\n",
    "last line": "- **Upload timeout**: 5 seconds",
}


def rendered(text):
    html = pyromark.html(
        text, options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
    )
    return "".join(re.sub(r"<!--.*?-->", "", html).split())


@pytest.fixture
def dismissed(desk):
    desk.cli(*DISMISS)
    return desk


def test_a_marker_beside_the_text_covers_both_sides(dismissed):
    assert dismissed.read(SPEC) == f"{SPEC_TEXT}    {MARKER}\n"
    assert dismissed.names() == [PLAN, SPEC]
    dismissed.cli("check", "--fail-on", "hint")
    assert "(dismissed: One is the server's)" in dismissed.cli("status").stdout
    assert "already dismissed" in dismissed.cli("dismiss", f"{PLAN}:9", "--why", "Again").stdout
    assert "tiebreak" not in dismissed.read()


@pytest.mark.parametrize("place", PLACES)
def test_a_marker_does_not_render_and_leaves_no_trace_once_removed(desk, place):
    text = f"# Spec\n\n## Limits\n\n{PLACES[place]}"
    desk.write(SPEC, text)
    line = text[: text.index(" 5")].count("\n") + 1
    desk.cli("dismiss", f"{SPEC}:{line}", "--why", 'a --> "b" <i>')
    assert desk.shown() == []
    assert rendered(desk.read(SPEC)) == rendered(text)

    desk.change(PLAN, "30 seconds", "5 seconds")
    desk.fix("record/lapsed", "Remove")
    assert desk.read(SPEC).rstrip() == text.rstrip()


LABEL = "**Upload timeout**: 5 seconds"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"+++\ntitle = 'Uploads'\n\n# {{}}\n{LABEL}\n+++\n\n", "# Spec\n"),
        (f"Title: Uploads\n{LABEL}\n\n", "# Spec\n"),
        ("# Spec\n\n", f"!!! note\n\n    First.\n\n    {LABEL}\n"),
        ("# Spec\n\n", f"- One\n\n- !!! note\n      {LABEL}\n\n      More.\n"),
        (f'# Spec\n\n=== "Web"\n\n    None.\n\n=== "Phone"\n    {LABEL}\n\n', "More.\n"),
        ("# Spec\n\n", f"Limits\n\n: {LABEL}\n"),
        ("# Spec\n\n", f"Icon\n:   Clip\n\nLimits\n:   {LABEL}\n"),
        ("# Spec\n\nWords.\n\n", f"A\n\n: One\n\n    More.\n\nB\nC\n\n: {LABEL}\n"),
        ("# Spec\n\nIcon\n: Clip\n\n", f"{LABEL}\n"),
        ("# Spec\n\n", f"<!-- prettier-ignore -->\n{LABEL}\n"),
        ("# Spec\n\n", f"{{% highlight text %}}\n\n{LABEL}\n\n{{% endhighlight %}}\n"),
    ],
    ids=[
        *("toml", "fields", "note", "note in item", "tabs", "definition", "second term"),
        *("loose terms", "after definitions", "directive", "template"),
    ],
)
def test_a_marker_stays_out_of_what_other_flavours_read_as_one_block(desk, before, after):
    text = before + after
    desk.write(SPEC, text)
    line = text[: text.index(LABEL)].count("\n") + 1
    desk.cli("dismiss", f"{SPEC}:{line}", *DISMISS[2:])
    assert desk.read(SPEC) == f"{before}{MARKER}\n\n{after}"
    for path in (PLAN, SPEC):
        desk.change(path, "**Upload timeout**", "**Transfer limit**")
    assert desk.shown() == []


def test_a_marker_that_fits_nothing_is_shown(dismissed):
    dismissed.change(PLAN, "**Upload timeout**", "**Transfer limit**")
    (found,) = dismissed.shown()
    assert (found.rule, found.severity) == ("record/lapsed", Severity.HINT)


def test_it_survives_a_move_and_rewording(dismissed):
    dismissed.write(SPEC, "# Spec\n")
    dismissed.write(TASKS, f"# Tasks\n\n**Timeout for uploads**: 5000 ms\n\n## Later\n\n{MARKER}\n")
    assert dismissed.shown() == []
    assert [each["state"] for each in dismissed.status()["conflicts"]] == ["dismissed"]


def test_it_covers_no_other_conflict(dismissed):
    dismissed.change(PLAN, "None.", "**Scan timeout**: 30 seconds")
    dismissed.write(SPEC, dismissed.read(SPEC) + "- **Scan timeout**: 5 seconds\n")
    assert [each.conflict.subject for each in dismissed.shown()] == ["Scan timeout"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (PLAN, "# Plan\n\n**Upload timeout**: 40 seconds\n"),
        (TASKS, "# Tasks\n\n**Upload timeout**: 2 minutes\n"),
    ],
    ids=["a value changes", "a third appears"],
)
def test_it_lapses_and_check_never_removes_it(dismissed, path, text):
    dismissed.write(path, text)
    found = {each.rule: each.severity for each in dismissed.shown()}
    assert found == {"conflict/quantity": Severity.WARNING, "record/lapsed": Severity.HINT}
    assert not any(fix.safe for each in dismissed.shown("record/") for fix in each.fixes)


@pytest.mark.parametrize("typed", ['the "fast" path', r"see C:\docs", "one line\n  and another"])
def test_a_reason_typed_by_hand_needs_no_escaping(dismissed, typed):
    dismissed.change(SPEC, "One is the server's", typed)
    assert dismissed.status()["conflicts"][0]["note"] == f"dismissed: {' '.join(typed.split())}"


def test_the_same_conflict_made_twice_is_dismissed_where_it_was_named(desk):
    roles = "There are two roles:\n\n- Agent\n- Owner\n- Guest\n"
    desk.write(SPEC, f"# Spec\n\n## Web\n\n{roles}")
    desk.write(TASKS, f"# Tasks\n\n## Phone\n\n{roles}")
    assert desk.rules() == ["conflict/count"] * 2
    desk.cli("dismiss", f"{TASKS}:5", "--why", "A guest has no role")
    assert "A guest has no role" in desk.read(TASKS)
    assert desk.shown() == []


@pytest.mark.parametrize(
    ("arguments", "exits"),
    [((f"{SPEC}:5", "--why", " "), 2), ((SPEC, "--why", "x"), 2), ((f"{SPEC}:1", "--why", "x"), 1)],
)
def test_it_needs_a_conflict_and_a_reason(desk, arguments, exits):
    before = desk.files()
    desk.cli("dismiss", *arguments, exits=exits)
    assert desk.files() == before
