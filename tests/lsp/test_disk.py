from tests.features.tensions.reports import pair, report
from tiebreak.lsp.disk import _inputs
from tiebreak.session.buffers import Buffer
from tiebreak.session.project import Project


def test_an_open_reports_bibliography_is_watched(tmp_path):
    shelf = tmp_path / "works.bib"
    shelf.write_text("@book{west1999, title={Rest}}")
    project = Project(tmp_path, "utf-16", print)
    project.put("synthesis.md", Buffer("file:///synthesis.md", 1, report(pair())))
    project.refresh()
    assert shelf in _inputs(project)
