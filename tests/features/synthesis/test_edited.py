"""Tiebreak's own synthesis, after someone has changed it or its reports."""

import re

import pytest

from tests.features.synthesis.reports import Folder, report
from tests.support.marked import findings_in
from tiebreak.findings import apply_edits
from tiebreak.text.source import Source
from tiebreak.workspace.workspace import Workspace

# The reviewers' ids collide with each other's and the synthesis's, and their titles overlap.
REPORTS = {
    "quality.md": report(
        'P1 | P1-1 | "Links" | Download links never expire',
        'P1 | P1-2 | "Links" | Download links never expire in mail',
        'P1 | P1-3 | "api.py" | Secrets are logged',
        'P2 | P2-1 | "Logs" | Lines lack an id',
        'IMP | IMP-1 | "Logs" | Colour the lines',
        fixes=[("P1-2", "Sign them:\n\n```python\nsign(link)\n```")],
    ),
    "security.md": report(
        'P0 | P0-1 | "Links" | Download links never expire',
        'P1 | P1-1 | "worker.py" | Secrets are logged',
        verdict="risky",
    ),
}
ENTRY = r"(?m)^- \*\*{}:.*\n(?:\n*  .*\n)*"


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path, REPORTS)
    folder.synthesize()
    assert findings_in(Workspace(tmp_path)) == []
    return folder


def found(folder, text, rule):
    (folder.path / "synthesis.md").write_text(text, "utf-8")
    return [
        each for each in findings_in(Workspace(folder.root)) if each.rule == f"synthesis/{rule}"
    ]


@pytest.mark.parametrize(
    ("entry", "places"),
    [
        (ENTRY.format("P0-1"), ["quality.md:2", "security.md:2"]),
        (
            "### P0\n\n" + ENTRY.format("P0-1")[4:].lstrip("^") + "\n",
            ["quality.md:2", "security.md:2"],
        ),
        (ENTRY.format("P1-1"), ["quality.md:3"]),
        (ENTRY.format("P1-2"), ["quality.md:4"]),
        (ENTRY.format("P1-3"), ["security.md:3"]),
    ],
)
def test_a_deleted_finding_is_named_and_one_fix_restores_it(folder, entry, places):
    whole = folder.text
    text = re.sub(entry, "", whole)
    lost = found(folder, text, "dropped")
    assert sorted((each.locations[1].brief, each.severity) for each in lost) == [
        (place, "warning") for place in places
    ]
    for each in lost:
        assert apply_edits(Source(text), each.fixes[0].edits).split() == whole.split()


def test_the_fix_needs_no_findings_json(folder):
    text = re.sub(ENTRY.format("P1-3"), "", folder.text)
    whole = folder.text
    (folder.path / "findings.json").unlink()
    (lost,) = found(folder, text, "dropped")
    assert "- **P1-3:** Secrets are logged" in apply_edits(Source(text), lost.fixes[0].edits)
    assert found(folder, whole, "dropped") == []


def test_a_reworded_title_and_moved_lines_lose_nothing(folder):
    (folder.path / "quality.md").write_text(f"# Quality\n\n{REPORTS['quality.md']}")
    text = folder.text.replace("Download links never expire in mail", "Mailed addresses live on")
    assert found(folder, text, "dropped") == []


def test_a_finding_that_took_anothers_line_is_lost(folder):
    changed = REPORTS["security.md"].replace("Secrets are logged", "Queues grow without bound")
    (folder.path / "security.md").write_text(changed)
    (lost,) = found(folder, folder.text, "dropped")
    assert lost.message.endswith("Queues grow without bound")


def test_a_finding_that_is_set_aside_in_words_is_kept(folder):
    text = re.sub(ENTRY.format("P1-1"), "", folder.text)
    aside = "\n## Set Aside\n\n- Download links never expire in mail: we send no mail.\n"
    assert found(folder, text + aside, "dropped") == []


@pytest.mark.parametrize("total", [4, 6, 9])
def test_the_stated_total_is_checked(folder, total):
    whole = folder.text
    text = whole.replace("**Findings:** 5 ", f"**Findings:** {total} ")
    (wrong,) = found(folder, text, "count")
    assert wrong.message == f"This states {total} findings, but findings.json lists 5"
    assert apply_edits(Source(text), wrong.fixes[0].edits) == whole


def test_the_fix_of_a_count_mends_a_total_that_is_wrong_by_as_much(folder):
    whole = folder.text
    text = whole.replace("**Findings:** 5 (P0: 1", "**Findings:** 6 (P0: 2")
    (wrong,) = [each for each in found(folder, text, "count") if "P0" in each.message]
    assert apply_edits(Source(text), wrong.fixes[0].edits) == whole


def test_reports_with_too_many_findings_are_said_to_be_unchecked(folder):
    lines = (f'P1 | A-{number} | "Here" | Fault {number}' for number in range(1001))
    (folder.path / "long.md").write_text(report(*lines))
    (said,) = found(folder, folder.text, "unreadable")
    assert "over 1,000 findings" in said.message


@pytest.mark.parametrize(
    "listing",
    [
        "## Findings\n\n- SYN-P0-1: Forged\n- **F-P1-1** Gates stop\n- [C-P1-2] No audit trail\n",
        "## P0\n\n**S-1: Forged**\n\n## Important (P1)\n\n**O-1: Stop**\n\n**No trail**\n",
        "## Findings\n\n### P0-1: Forged\n\n- P2? No.\n\n### P1-1: Stops\n\n### P1-2: Log\n",
        "## Issues\n\n| Sev | Title |\n|--|--|\n| P0 | Forged |\n| P1 | Stops |\n| P1 | Trail |\n",
    ],
)
def test_a_list_is_counted_however_it_is_written(tmp_path, listing):
    text = f"# Synthesis\n\n## Verdict Summary\n\n**Findings:** 4 (P0: 1, P1: 3)\n\n{listing}"
    (wrong,) = found(Folder(tmp_path, {}), text, "count")
    assert wrong.message.endswith("synthesis.md lists 2 and synthesis.md states 3")
