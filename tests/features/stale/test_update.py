"""The one action that follows an edit: what it writes, and what it leaves."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.marked import analyse, fixed

PAST = "\n## Changelog\n- Moved the scan timeout, 30 seconds, to `scan_log`\n"


def updated(plan, edit, spec):
    """The other file after the action, the action's title, and what is still shown."""
    files, earlier = {"plan.md": plan.replace(*edit, 1), "spec.md": spec}, {"plan.md": [plan]}
    fix = next(each.fixes[0] for each in analyse(files, earlier) if each.fixes)
    after = fixed(files, fix)
    left = analyse(after, earlier | {"spec.md": [spec]})
    assert not [each for each in left if each.fixes and each.fixes[0].edits], "a second round"
    lit = sorted({at.quote for each in left for at in each.locations if at.path == "spec.md"})
    return after["spec.md"], fix.title, lit


def code(*lines):
    return "\n".join(["```", *lines, "```\n"])


@pytest.mark.parametrize(
    ("plan", "edit", "spec", "expected"),
    [
        (
            "- **Shutdown timeout**: 30 seconds\n",
            ("30 seconds", "ten seconds"),
            "- **Shutdown timeout**: 30s\n",
            "- **Shutdown timeout**: 10s\n",
        ),
        (
            "- **Max file size**: 10 MB\n",
            ("10", "50"),
            code("MAX_FILE_SIZE = 10 * 1024 * 1024  # 10 MB"),
            code("MAX_FILE_SIZE = 50 * 1024 * 1024  # 50 MB"),
        ),
        (
            "Send a heartbeat every 30s.\n",
            ("30", "45"),
            code("setInterval(() => {", "  heartbeat();", "}, 30000); // Every 30 seconds"),
            code("setInterval(() => {", "  heartbeat();", "}, 45000); // Every 45 seconds"),
        ),
        (
            "Fix three known bugs in the checkout flow.\n",
            ("three", "five"),
            "We fix three known bugs in the checkout flow.\n\nOptions 2 and 3 stay (bug).\n",
            "We fix five known bugs in the checkout flow.\n\nOptions 2 and 3 stay (bug).\n",
        ),
        (
            "The shelf count is between 1 and 100.\n",
            ("100", "200"),
            "Clerks set the shelf count (1-100).\n\n" + code("MAX_SHELF_COUNT = 100"),
            "Clerks set the shelf count (1-200).\n\n" + code("MAX_SHELF_COUNT = 200"),
        ),
        (
            "The retry delay is 5-10 seconds.\n",
            ("5-10", "20-40"),
            "Use a retry delay of between 5 and 10 seconds.\n",
            "Use a retry delay of between 20 and 40 seconds.\n",
        ),
        (
            "**Target**: Firefox >= 115\n",
            ("115", "128"),
            "It works in Firefox 115+.\n\n" + code('"firefox_min_version": "115.0"'),
            "It works in Firefox 128+.\n\n" + code('"firefox_min_version": "128.0"'),
        ),
        ("Use `parcels`.\n", ("parcels", "boxes"), "Index `parcels`.\n", "Index `boxes`.\n"),
        (
            "## `scan_log` table\n",
            ("scan_log", "scans_v2"),
            "Read [`scan_log`](plan.md#scan_log-table).\n",
            "Read [`scans_v2`](plan.md#scans_v2-table).\n",
        ),
        (
            "Precedence: flags > config\n",
            ("flags > config", "config > flags"),
            "The precedence is flags > config.\n",
            "The precedence is config > flags.\n",
        ),
        (
            "Lookup: `env` → `file` → `defaults`\n",
            ("`env` → `file`", "`file` → `env`"),
            "Resolve values as env -> file -> defaults.\n",
            "Resolve values as file -> env -> defaults.\n",
        ),
        ("**Testing**: JUnit 5\n", ("JUnit 5", "Kotest"), "Add JUnit 5.\n", "Add Kotest.\n"),
        (
            "Fare precedence: promo codes > season passes > free.\n",
            ("promo codes > season passes", "season passes > promo codes"),
            "- Order: Promo codes > Season Passes > Free\n",
            "- Order: Season Passes > Promo codes > Free\n",
        ),
        (
            "Write each scan to `scan_log`.\n",
            ("scan_log", "scan_events"),
            "See [it](#scan_log-table) and [scan_log](https://wiki.example.com/scan_log).\n\n"
            "## `scan_log` table\n\nMap `ScanLog` to it.\n" + PAST,
            "See [it](#scan_events-table) and [scan_log](https://wiki.example.com/scan_log).\n\n"
            "## `scan_events` table\n\nMap `ScanEvents` to it.\n" + PAST,
        ),
        (
            "Use `sony/gobreaker` for the circuit breaker.\n",
            ("sony/gobreaker", "afex/hystrix-go"),
            "The circuit breaker uses gobreaker.\n\n" + code('import "github.com/sony/gobreaker"'),
            "The circuit breaker uses hystrix-go.\n\n" + code('import "github.com/sony/gobreaker"'),
        ),
    ],
)
def test_one_action_finishes(plan, edit, spec, expected):
    text, title, lit = updated(plan, edit, spec)
    assert (text, lit) == (expected, [])
    assert "leaves" not in title


@pytest.mark.parametrize(
    ("plan", "edit", "other", "quote"),
    [
        ("The API listens on port 8080.\n", ("8080", "3000"), "Jenkins is on port 8080.\n", "8080"),
        ("Cap uploads at 10 MB.\n", ("10", "50"), code("cap = 5 << 21 // uploads: 10 MB"), "10 MB"),
        ("Build with Python 3.11.\n", ("3.11", "3.12"), "Pin Python 3.11.4.\n", "3.11.4"),
        ("Trim in 16 ms.\n", ("16", "8"), "Trim within 16 ms (60 fps).\n", "16 ms"),
        ("Read `old_map.md`.\n", ("old_", "new_"), "See [old_map.md](old_map.md).\n", "old_map.md"),
    ],
)
def test_what_is_not_surely_right_stays_lit_and_the_action_says_so(plan, edit, other, quote):
    text, title, lit = updated(plan, edit, f"{plan}\n{other}")
    assert text == f"{plan.replace(*edit, 1)}\n{other}"
    assert title.endswith("(leaves 1 place for you to check)")
    assert lit == [quote]


def test_a_rules_finding_and_an_edit_have_one_action():
    files = {"plan.md": "**Scan timeout**: 10 s\n", "spec.md": "**Scan timeout**: 30 s\n"}
    (finding,) = analyse(files, {"plan.md": [files["spec.md"]]})
    assert finding.rule == "conflict/quantity"
    assert [fix.title for fix in finding.fixes] == ["Update spec.md:1 to 10 s"]


def test_a_reworded_line_gives_a_hint_that_is_no_conflict():
    old = "An unclaimed parcel goes back to its sender.\n"
    files = {"plan.md": "An unclaimed parcel is auctioned.\n", "spec.md": old}
    (hint,) = analyse(files, {"plan.md": [old]})
    assert (hint.severity, hint.conflict, hint.fixes) == ("hint", None, ())
    assert hint.message_at(1) == "This has much of what plan.md:1 said before it was reworded"


_FORMS = [
    "- **Scan timeout**: {s} seconds",
    "The scan timeout is {s}s, and a label has 30 letters.",
    "Stop a scan at its {s}-second timeout.",
    "| Limit | Value |\n|---|---|\n| Scan timeout | {s} sec |",
    code("SCAN_TIMEOUT_MS = {s} * 1000  # {s} seconds"),
    code("scan_timeout_ms = {s}_000"),
    "The scan timeout is **{s}** s ({s}000 ms).",
    "Repaint the depot map after 30 days.",
    "## Changelog\n\n- The scan timeout is 30 seconds\n\n## Notes",
]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(_FORMS), max_size=5), st.sampled_from([2, 45, 90]), st.booleans())
def test_each_mention_takes_the_new_value_and_nothing_else_differs(forms, new, is_crlf):
    spec = "\n\n".join([_FORMS[0], *forms]).replace("\n", "\r\n" if is_crlf else "\n")
    plan = "**Scan timeout**: 30 seconds\n"
    assert updated(plan, ("30", str(new)), spec.format(s=30))[0] == spec.format(s=new)


def test_a_features_edit_does_not_rewrite_the_constitution_unasked():
    plan, line = "specs/001-scans/plan.md", "Print JSON with `--as-json`.\n"
    files = {plan: line.replace("as-json", "machine"), ".specify/memory/constitution.md": line}
    (finding,) = analyse(files, {plan: [line]})
    assert (finding.fixes[0].edits, len(finding.fixes[0].doubtful)) == ((), 1)


def test_the_edited_lines_own_restatement_follows_and_a_log_and_a_factor_stay():
    plan = "- Cache read latency: 1000ms (1 second)\n"
    spec = "The cache read has a 1-50x latency gain.\n\n## Activity log\n\n" + plan
    files = {"plan.md": plan.replace("1000", "3000"), "spec.md": spec}
    (finding,) = analyse(files, {"plan.md": [plan]})
    after = fixed(files, finding.fixes[0])
    assert after == {"plan.md": "- Cache read latency: 3000ms (3 seconds)\n", "spec.md": spec}
