"""With a feature's folder and its line in the list deleted, the rest of Tiebreak still works."""

import json
import re
import shutil
import subprocess
import sys

import pytest
from lsprotocol import types

from tests.features.tensions.reports import pair, report
from tests.gate.places import ALPHA, CONCLUSION, DOCUMENTS, PAPERS, PLAN, REVIEW
from tests.lsp.editor import Editor, scrubbed
from tests.lsp.test_overview import View
from tests.support.command_line import CHECKOUT
from tests.support.marked import write

MERGED = "reviews/synthesis.md"
FILES = DOCUMENTS | {
    PAPERS: report(pair()),
    MERGED: "# Review Synthesis\n\n## Verdict Summary\n\n**Verdict:** safe\n\n## Findings\n",
    "end.md": "# Mediated Conclusion\n\n## Scoring Table\n",
}
# For each feature: its rules' family, its terminal command, and an action with its place.
MARKS = {
    "mediation": ("mediation", "mediate", ("mediate", ALPHA, "# ")),
    "synthesis": ("synthesis", "synthesize", ("synthesize", MERGED, "# ")),
    "tensions": ("tension", "pairs", ("confirmPair", PAPERS, "CP-001")),
}


@pytest.fixture(scope="module", params=MARKS)
def removed(request):
    return request.param


@pytest.fixture(scope="module")
def program(removed, tmp_path_factory):
    """Runs a copy of the source, since Python looks beside a script first."""
    top = tmp_path_factory.mktemp("source")
    shutil.copytree(CHECKOUT / "snippets", top / "snippets")
    features = shutil.copytree(CHECKOUT / "server/tiebreak", top / "server/tiebreak") / "features"
    shutil.rmtree(features / removed)
    listed = features / "__init__.py"
    listed.write_text(listed.read_text().replace(f'    "{removed}",\n', ""))
    write(top, {"server/main.py": "from tiebreak.cli import main\n\nmain()\n"})
    return sys.executable, str(top / "server/main.py")


@pytest.fixture
def project(tmp_path):
    write(tmp_path, {f"project/{path}": text for path, text in FILES.items()})
    (tmp_path / "project/.git").mkdir()
    (tmp_path / "home").mkdir()
    return tmp_path / "project"


def test_the_other_commands_work(removed, program, project):
    def printed(*arguments, status=0):
        environ = scrubbed(project.with_name("home"))
        done = subprocess.run(
            [*program, *arguments], cwd=project, env=environ, capture_output=True, text=True
        )
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done.stdout

    checked = json.loads(printed("check", "--format=json", status=1))
    families = {each["rule"].partition("/")[0] for each in checked["findings"]}
    commands = re.findall(r"(?m)^  ([a-z-]+) ", printed("--help").partition("Commands:")[2])
    assert "conflict" in families
    for name, (family, command, _) in MARKS.items():
        assert (family in families, command in commands) == (name != removed,) * 2, name

    assert "Upload timeout" in printed("status")
    assert "specs/001-files" in printed("doctor")
    assert "Upload timeout" in printed("review", "specs", "--print-prompt")
    assert "CON-001" in printed("escalate", f"{PLAN}:3")
    if removed != "synthesis":
        assert "--- VERDICT ---" in printed("synthesize", "reviews", "--force")
    if removed != "mediation":
        assert "Express Verification" in printed("mediate", ALPHA, "--scaffold", "-o", "-")
    if removed != "tensions":
        assert "north2020" in printed("pairs", PAPERS, "--print-prompt")


async def test_the_server_works(removed, program, project, monkeypatch, capfd):
    monkeypatch.setattr("tests.lsp.editor.COMMAND", (*program, "server"))
    editor = Editor(project, project.with_name("home"))
    view = View(editor)
    await view.start()
    try:
        for path in (PLAN, ALPHA, CONCLUSION, REVIEW, MERGED, PAPERS):
            editor.open(path)
            document = types.TextDocumentIdentifier(editor.uri(path))
            await editor.client.text_document_code_lens_async(types.CodeLensParams(document))
        assert await editor.squiggles(PLAN) == ["30 seconds"]
        assert "Upload timeout" in await editor.hover(PLAN, "30 seconds")
        assert any(each.endswith("Upload timeout") for each in view.rows)
        assert any(each.endswith("Tension pairs") for each in view.rows) == (removed != "tensions")
        for name, (*_, (action, path, words)) in MARKS.items():
            offered = [
                each.command.command for each in await editor.actions(path, words) if each.command
            ]
            assert (f"tiebreak.{action}" in offered) == (name != removed), name
        await editor.run(PLAN, "30 seconds", "Escalate as CON-001")
        await editor.told("CON-001")
    finally:
        await editor.stop()
    assert capfd.readouterr().err == ""  # the server only logs what fails
