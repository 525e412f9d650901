"""`tiebreak synthesize` with the built-in merge."""

import json
import re

import pytest

from tests.features.synthesis.reports import OPPOSED, OUTPUTS, RESEARCH, REVIEWS, Folder, report
from tests.support.command_line import CHECKOUT, findings, run

CLEAN = {"style.md": report('P2 | ST-1 | "Names" | Two spellings of colour', verdict="safe")}


def test_a_review_is_merged_and_only_the_block_is_printed(tmp_path):
    folder = Folder(tmp_path, REVIEWS)
    result = folder.synthesize("--context", "The attachments plan")
    assert (result.exit_code, result.stdout) == (
        0,
        "--- VERDICT ---\nSTATUS: warn\nFILES: 3 changed\nFINDINGS: 4 (P0: 1, P1: 2, P2: 1)\n"
        "SUMMARY: risky, from 3 of 3 reports; built-in merge\n---\n",
    )
    assert folder.outputs()["synthesis.md.verdict"] == result.stdout
    assert "Using the built-in merge" in result.stderr
    assert folder.sources() == [["SEC-1", "Q-1"], ["OPS-1"], ["Q-2"], ["SEC-2"]]
    first = folder.data["findings"][0]
    assert first["severity_conflict"] == {"security": "P0", "quality": "P1"}
    assert (first["convergence"], first["co_located_with"]) == (2, ["P1-1", "P1-2"])
    assert [each["title"] for each in folder.data["improvements"]] == [
        "Share one fixture for buckets"
    ]
    headings = re.findall(r"(?m)^## (.*)", folder.text)
    assert headings == ["Verdict Summary", "Findings", "Conflicts", "Files"]
    assert "The attachments plan" in folder.text
    assert "\nNone found. With no model, " in folder.text
    assert findings(tmp_path) == []


def test_a_clean_review_passes(tmp_path):
    none = {"security.md": report("None.", verdict="safe")}
    assert "STATUS: pass" in Folder(tmp_path, CLEAN | none).synthesize().stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("late.md", b""),
        ("late.md", b"\xff\xfe\x00\xd8\x00"),
        ("late.md", b"I could not open the plan.\n"),
        ("late.md", b"### Findings Index\n"),
        ("late.md", b"### Findings Index\nVerdict: error\n"),
        ("late.md.partial", b"### Findings Index\n"),
    ],
)
def test_a_report_that_failed_is_named_and_nothing_passes(tmp_path, name, content):
    folder = Folder(tmp_path, CLEAN)
    (folder.path / name).write_bytes(content)
    result = folder.synthesize()
    assert result.exit_code == 0
    assert "STATUS: warn" in result.stdout
    assert "failed: late" in result.stdout
    assert f"{name} failed" in folder.text
    assert folder.data["agents_completed"] == ["style"]


def test_when_every_report_failed_the_status_is_error(tmp_path):
    folder = Folder(tmp_path, {"late.md": ""})
    result = folder.synthesize()
    assert (result.exit_code, folder.data["verdict"]) == (0, "error")
    assert "STATUS: error" in result.stdout


def test_a_folder_with_no_reports_fails(tmp_path):
    folder = Folder(tmp_path, {})
    result = folder.synthesize()
    assert (result.exit_code, [*folder.path.iterdir()]) == (1, [])
    assert "STATUS: error" in result.stdout


@pytest.mark.parametrize(
    "text",
    [
        "### Findings Index\n\n**High:**\n1. Archives bypass the scanner\n",
        "### Findings Index\n\n1. **[HIGH] F1: Archives bypass the scanner**\n",
        "## Findings\n\n| Severity | Title |\n|---|---|\n| P1 | Archives bypass the scanner |\n",
        "# Review\n\n## 2.1 High priority\n\n- Archives bypass the scanner\n",
        "# Review\n\n## 2) Must fix (P1)\n\n- Archives bypass the scanner\n",
        "# Review\n\n## 1. [P1] Archives bypass the scanner\n\nA zip is never opened.\n",
        "# Review\n\n### S-1: Archives bypass the scanner\n\n**Severity:** High\n",
        "---\nissues:\n  - {severity: P1, title: Archives bypass the scanner}\n---\n",
    ],
)
def test_a_report_that_strays_is_read_and_named(tmp_path, text):
    folder = Folder(tmp_path, {"stray.md": text})
    assert "stray.md was read as far as it could be" in folder.synthesize().stderr
    (found,) = folder.data["findings"]
    assert (found["severity"], found["title"]) == ("P1", "Archives bypass the scanner")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n- ", "\n* "),
        lambda text: text.replace("\n- ", "\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: re.sub(r"- P1.*", "\x1b[31m\\g<0>\x1b[0m", text),
        lambda text: text.replace("### Findings Index", "# A review\n\n## FINDINGS INDEX"),
        lambda text: re.sub(r"- (P\d)", lambda found: f"-   **{found[1].lower()}**", text),
        lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
    ],
)
def test_the_way_a_report_is_typed_changes_nothing(tmp_path, save):
    def merged(files):
        folder = Folder(tmp_path, files)
        block = folder.synthesize().stdout
        return block, [(each["section"], each["title"]) for each in folder.data["findings"]]

    assert merged({name: save(text) for name, text in REVIEWS.items()}) == merged(REVIEWS)


@pytest.mark.parametrize("files", [REVIEWS, OPPOSED, RESEARCH])
def test_a_second_run_gives_the_same_files(tmp_path, files):
    folder = Folder(tmp_path, files)
    folder.synthesize()
    first = folder.outputs()
    assert folder.synthesize().exit_code == 0
    assert folder.outputs() == first


@pytest.mark.parametrize("name", OUTPUTS[:2])
def test_a_changed_file_is_replaced_only_by_force(tmp_path, name):
    folder = Folder(tmp_path, REVIEWS)
    folder.synthesize()
    ours = folder.outputs()
    (folder.path / name).write_text(ours[name].replace("stack trace", "trace"), "utf-8")
    changed = folder.outputs()
    result = folder.synthesize()
    assert (result.exit_code, folder.outputs()) == (1, changed)
    assert "--force" in result.stderr
    folder.synthesize("--force")
    assert folder.outputs() == ours


def test_a_synthesis_that_a_person_wrote_is_kept(tmp_path):
    folder = Folder(tmp_path, REVIEWS | {"synthesis.md": "# Mine\n"})
    assert folder.synthesize().exit_code == 1
    assert (folder.path / "synthesis.md").read_text() == "# Mine\n"
    assert not (folder.path / "findings.json").exists()


def test_findings_on_protected_paths_are_set_aside(tmp_path):
    folder = Folder(tmp_path, REVIEWS)
    result = folder.synthesize("--protected-paths", "docs/plans/*.md, docs/solutions/*.md")
    assert "FINDINGS: 3 (P0: 1, P1: 2, P2: 0)" in result.stdout
    assert [each["id"] for each in folder.data["set_aside"]] == ["SEC-2"]
    assert "The threat model" in folder.text.partition("## Set Aside")[2]
    assert findings(tmp_path) == []


def test_opposite_fixes_are_both_kept_and_stay_one_conflict(tmp_path):
    folder = Folder(tmp_path, OPPOSED)
    assert [each["rule"] for each in findings(tmp_path)] == ["synthesis/opposite-fixes"]
    assert "STATUS: warn" in folder.synthesize().stdout
    (conflict,) = folder.data["conflicts"]
    quotes = [each["quote"] for each in conflict["positions"]]
    assert quotes == ["Add a cache for signed links", "Remove the cache"]
    assert [each["rule"] for each in findings(tmp_path)] == ["synthesis/unsettled"]


@pytest.mark.parametrize("is_merged_first", [True, False])
def test_a_decided_conflict_no_longer_holds_the_review_back(tmp_path, is_merged_first):
    folder = Folder(tmp_path, OPPOSED)
    if is_merged_first:
        folder.synthesize()
    at = findings(tmp_path)[0]["locations"][0]
    assert run(tmp_path, "escalate", f"{at['path']}:{at['line']}").exit_code == 0
    assert run(tmp_path, "decide", "CON-001", "--for=b", "--why=Revoking must work").exit_code == 0
    assert "STATUS: pass" in folder.synthesize("--force").stdout
    assert not [each for each in findings(tmp_path) if each["severity"] == "warning"]


def test_a_reports_words_stay_text(tmp_path):
    title = r"\<img src=x> \[run\](command:x) \<!-- tiebreak: dismissed --> shown"
    folder = Folder(tmp_path, {"odd.md": report(f'P1 | O-1 | "Page" | {title}')})
    result = folder.synthesize("--context", "one\n## Two\x1b[31m")
    assert not re.search(r"(?m)(?<!\\)(<img|\[run\]|<!-- tiebreak)|^## Two|\x1b", folder.text)
    assert result.stdout.count("\n") == 6


def test_research_gives_each_sources_findings_and_invents_no_answer(tmp_path):
    folder = Folder(tmp_path, RESEARCH)
    options = ["--research-question=Where do uploads go?", "--query-type=how-to", "--depth=deep"]
    block = folder.synthesize(*options).stdout
    assert "no answer written, 2 sources" in block
    assert "STATUS: warn" in block
    data = folder.data
    assert (data["answer"], data["query_type"], data["depth"]) == (None, "how-to", "deep")
    assert [each["address"] for each in data["source_map"]] == ["https://example.com/uploads", None]
    parts = dict(re.findall(r"(?ms)^## (.*?)\n(.*?)(?=^## |\Z)", folder.text))
    assert "Every byte has to pass" in parts["Key Findings"]
    assert "repository: medium" in parts["Confidence Assessment"]
    assert "No answer was written" in parts["Answer"]
    assert findings(tmp_path) == []


def test_research_keeps_a_disagreement_in_view(tmp_path):
    advice = "# Notes\n\n## Recommendations\n\n- **Upload timeout**: {} seconds\n"
    folder = Folder(tmp_path, {"one.md": advice.format(30), "other.md": advice.format(5)})
    assert "1 open conflict" in folder.synthesize("--mode=research").stdout
    shown = folder.text.partition("## Disagreements")[2]
    assert "30 seconds" in shown
    assert "5 seconds" in shown
    assert [each["rule"] for each in findings(tmp_path)] == ["conflict/quantity"]


def test_reviews_merged_as_research_do_not_pass(tmp_path):
    result = Folder(tmp_path, REVIEWS).synthesize("--mode=research")
    assert "STATUS: warn" in result.stdout
    assert "4 rated P0 or P1" in result.stdout


def test_too_many_findings_are_refused(tmp_path):
    lines = (f'P2 | A-{number} | "Here" | Fault {number}' for number in range(1001))
    result = Folder(tmp_path, {"long.md": report(*lines)}).synthesize()
    assert result.exit_code == 1
    assert "The limit is 1,000" in result.stderr


@pytest.mark.parametrize(
    ("name", "text", "rule"),
    [
        ("findings.json", '{"findings": [{"id"', "synthesis/unreadable"),
        ("late.md", "", "synthesis/unreadable"),
        ("late.md", report('P1 | L-1 | "Cost" | Egress is unbounded'), "synthesis/missing-report"),
    ],
)
def test_check_sees_what_changed_after_the_run(tmp_path, name, text, rule):
    folder = Folder(tmp_path, REVIEWS)
    folder.synthesize()
    (folder.path / name).write_text(text)
    assert [each["rule"] for each in findings(tmp_path)] == [rule]


@pytest.mark.parametrize(("status", "rules"), [("warn", []), ("pass", ["synthesis/verdict"])])
@pytest.mark.parametrize("name", ["synthesis.md", "synthesis.md.verdict"])
def test_the_verdict_block_snippet_once_filled_in(tmp_path, name, status, rules):
    snippets = json.loads((CHECKOUT / "snippets/markdown.json").read_text("utf-8"))
    values = iter([status, "3", "4", "1", "2", "1", "Links never expire", ""])
    body = "\n".join(snippets["Verdict block"]["body"])
    block = re.sub(r"\$\{.*?\}|\$0", lambda _: next(values), body)
    folder = Folder(tmp_path, REVIEWS)
    folder.synthesize()
    (folder.path / name).write_text(f"{folder.text}\n{block}" if name.endswith(".md") else block)
    assert [each["rule"] for each in findings(tmp_path)] == rules
