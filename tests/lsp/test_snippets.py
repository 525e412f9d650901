"""Each snippet, as the server completes it and a user fills it in, passes its own checks."""

import json
import re
from datetime import date
from types import SimpleNamespace

import pytest

from tests.features.tensions.reports import pair
from tests.support.command_line import CHECKOUT, DISAGREEING, PLAN, SPEC, findings, run
from tests.support.marked import write
from tiebreak.lsp import snippets

SNIPPETS = json.loads((CHECKOUT / "snippets/markdown.json").read_text("utf-8"))
RECORD = ".pic/conflicts/CON-001.md"
TAB_STOP = re.compile(r"\$(\d+)|\$\{(\d+)(?::([^}]*)|\|([^,|]*)[^}]*)\}")


@pytest.fixture
def filled():
    """Completes a prefix, and types at its tab stops in turn. None keeps what is there."""

    def fill(prefix, *typed):
        (item,) = snippets.completions(SimpleNamespace(typed_before=prefix))
        values = {f"{stop}": text for stop, text in enumerate(typed, 1) if text is not None}

        def value(stop):
            return values.setdefault(stop[1] or stop[2], stop[3] or stop[4] or "")

        text = TAB_STOP.sub(value, item.text)
        assert "$" not in text
        return text

    return fill


def rules(folder, files):
    write(folder, files)
    return sorted(each["rule"] for each in findings(folder))


def test_a_tiebreaker_section_decides_its_conflict(filled, tmp_path):
    sides = "plan.md", "30 seconds", "spec.md", "5 seconds"
    section = filled(
        "tiebreaker", "Upload timeout", *sides, "Patience or speed", "B, as it is quick"
    )
    write(tmp_path, {**DISAGREEING, PLAN: f"{DISAGREEING[PLAN]}\n{section}"})
    (finding,) = findings(tmp_path)
    assert finding["conflict"]["state"] == "decided"
    write(tmp_path, {PLAN: f"{DISAGREEING[SPEC]}\n{section}"})
    assert findings(tmp_path) == []


def test_a_record_is_open_and_can_be_decided(filled, tmp_path):
    a = "plan.md", "30 seconds", "plan.md:3", "Phones are slow"
    b = "spec.md", "5 seconds", "spec.md:3", "Nobody waits"
    record = filled(
        "conflict-record", None, "Upload timeout", "How long an upload may take", *a, *b
    )
    assert f"**Date**: {date.today()}" in record
    assert rules(tmp_path, {RECORD: record}) == ["record/open"]
    assert run(tmp_path, "decide", "CON-001", "--for", "b", "--why", "It is quick.").exit_code == 0
    assert findings(tmp_path) == []


@pytest.mark.parametrize("prefix", ["conflict-record", "tiebreaker"])
def test_headings_and_lists_stand_between_blank_lines(filled, prefix):
    for block in filled(prefix).split("\n\n"):
        openings = [line[0] for line in block.splitlines()]
        assert "#" not in openings or openings == ["#"], block
        assert "-" not in openings or {*openings} == {"-"}, block


def test_a_coverage_note_completes_an_inventory(filled, tmp_path):
    listed = pair()

    def report(considered):
        note = filled("coverage-note", "2", considered)
        prose = "# Synthesis\n\nNaps help [@naps-2021], or do not [@rest-2023].\n\n"
        return {"synthesis.md": f"{prose}```yaml\ncross_paper_tensions:\n{listed}```\n\n{note}"}

    # These two ask the scholar to act, and are no fault.
    waiting = {"tension/unresolved", "tension/unconfirmed"}
    assert "tension/unresolved" in rules(tmp_path, report("1"))
    assert {*rules(tmp_path, report("1"))} <= waiting
    assert {*rules(tmp_path, report("0"))} - waiting == {"tension/note-count"}


def test_a_scoring_table_gets_its_sums_from_a_fix(filled, tmp_path):
    scores = *("9", "7", "Alpha cites a trial") * 4, "4", "7", "Beta found a new supplier"
    table = filled("scoring-table", None, None, *scores)
    write(tmp_path, {PLAN: f"# Plan\n\n{table}"})
    assert run(tmp_path, "check", "--fix").exit_code == 0
    assert findings(tmp_path) == []
    assert re.search(r"Weighted Total.*8\.0.*7\.0.*\+1\.0", (tmp_path / PLAN).read_text())


def test_a_verdict_block_agrees_with_its_review(filled, tmp_path):
    index = '### Findings Index\n\n- P1 | SE-001 | "Links" | Links never expire\n\n'
    summary = "## Verdict Summary\n\n**Verdict:** needs-changes\n\n## Findings\n\n"
    finding = "- P1-1: Links never expire (SE-001, security)\n"
    review = {
        "docs/review/security.md": f"{index}Verdict: needs-changes\n",
        "docs/review/synthesis.md": f"# Synthesis\n\n{summary}{finding}",
    }

    def sidecar(status):
        block = filled("verdict-block", status, None, "1", None, "1", None, "Links must expire")
        return {**review, "docs/review/synthesis.md.verdict": block}

    assert rules(tmp_path, sidecar("warn")) == []
    assert rules(tmp_path, sidecar("pass")) == ["synthesis/verdict"]


def test_the_docs_list_every_snippet():
    page = (CHECKOUT / "docs/editors.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\| `([a-z-]+)` \|", page.partition("## Snippets")[2].split("##")[0])
    assert listed == [snippet["prefix"][0] for snippet in SNIPPETS.values()]
