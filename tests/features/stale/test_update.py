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


def under(heading, line):
    return f"## {heading}\n\n{line}\n"


@pytest.mark.parametrize(
    ("plan", "edit", "other"),
    [
        ("Idle couriers are removed after 30 min.", "30", "Idle couriers are warned after 30 min."),
        ("Refresh the van list (30s interval).", "30", "Save the van list on a 30s interval."),
        ("The upload timeout is 30 seconds.", "30", "The upload retry timeout is 30 seconds."),
        ("The upload retry timeout is 30 seconds.", "30", "The upload timeout is 30 seconds."),
        ("The scan timeout is 30 s.", "30", "The scan timeout is 30 s on staging."),
        ("Use a 30-second scan timeout.", "30", "Use a 30-second scan interval."),
        ("The exporter has a 30s scan timeout.", "30", "The importer has a 30s scan timeout."),
        ("Scans have a 30-second timeout.", "30", "Scans have a 30-second delay."),
        ("Scans pass with a lid in 30% of runs.", "30", "Scans pass without a lid in 30% of runs."),
        ("Coverage: 30% for the router", "30", "Coverage: 30% for the sorter"),
        ("A van holds at most 30 parcels.", "30", "Van discounts start at 30 parcels."),
        ("Start the sorter with `depth=30`.", "30", "Run the linter with `depth=30`."),
        (under("Depot", "**Pool size**: 30"), "30", under("Billing", "**Pool size**: 30")),
        (
            under("Depot", "Request timeout is 30 s."),
            "30",
            under("Vans", "Request timeout is 30 s."),
        ),
        (code("depot:", "  pool_size: 30"), "30", code("billing:", "  pool_size: 30")),
        ("Orders are kept in PostgreSQL.", "PostgreSQL", "Reports run on PostgreSQL."),
        ("The sorter needs Python 3.11.", "3.11", "The kiosk needs Python 3.11."),
        ("Set `sell_only`.", "sell", code("Roles --> Sell-Only Kiosks")),
        ("Post to `/v0/sell`.", "sell", "Read `/v0/sell/quote`."),
    ],
)
def test_a_value_that_may_be_another_subjects_is_not_rewritten(plan, edit, other):
    new = {"30": "45", "PostgreSQL": "MySQL", "3.11": "3.12", "sell": "sales"}[edit]
    files = {"plan.md": plan.replace(edit, new), "spec.md": other}
    findings = analyse(files, {"plan.md": [plan]})
    assert not [fix for each in findings for fix in each.fixes if fix.edits and fix.follows_an_edit]


def test_a_likely_line_is_a_warning_and_is_left_for_the_author_to_tick():
    plan, spec = "Abandon a stalled scan after 30 s.\n", "Cancel each stalled scan at 30 s.\n"
    files = {"plan.md": plan.replace("30", "10"), "spec.md": spec}
    (finding,) = analyse(files, {"plan.md": [plan]})
    fix = finding.fixes[0]
    assert (finding.severity, fix.edits, [e.text for e in fix.doubtful]) == ("warning", (), ["10"])


def test_a_name_that_fits_a_second_subject_with_the_figure_proves_nothing():
    plan = "**Upload timeout**: 30 seconds\n\n" + "**Upload retry delay**: 5 seconds\n"
    spec = "The timeout is 30 seconds.\n\n**Print timeout**: 30 seconds\n\nUPLOAD_TIMEOUT = 30\n"
    assert updated(plan, ("30", "10"), spec)[0] == spec.replace("= 30", "= 10")


def test_a_line_that_cites_the_edited_requirement_is_lit():
    plan, spec = "- **SC-004**: A label prints in 500 ms.\n", "Measure SC-004 (< 500ms).\n"
    assert updated(plan, ("500", "800"), spec)[::2] == (spec, ["500ms"])


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [
        (
            "Push `hot_fix`.\n",
            "Push `clean_pr`.\n\n## Later\n\nKeep `hot_fix`.\n",
            "See `hot_fix`.\n",
        ),
        (
            "Add `van_root()` to the depot fleet module.",
            "Add `set_van()` to the depot fleet.",
            "`van_root`",
        ),
        (
            "Expect two matches in the depot banner.",
            "Expect one match in the depot.",
            "Depot: two matches",
        ),
    ],
)
def test_a_name_or_count_that_went_in_a_rewording_is_no_conflict(old, new, other):
    findings = analyse({"plan.md": new, "spec.md": other}, {"plan.md": [old]})
    assert not [each for each in findings if each.conflict]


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
