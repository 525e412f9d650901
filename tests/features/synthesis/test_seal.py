from tests.features.decisions.desk import Desk
from tiebreak.features.synthesis.parser.seal import sealed

SYNTHESIS = "specs/001-files/research/synthesis.md"


def test_a_review_reads_a_synthesis_only_once_someone_has_changed_it(tmp_path):
    desk = Desk(tmp_path)
    desk.write(SYNTHESIS, sealed("# Synthesis\n\nThumbnails are square.\n"))
    assert "Thumbnails" not in desk.cli("review", "specs", "--print-prompt").stdout
    desk.change(SYNTHESIS, "square", "round")
    assert "Thumbnails are round" in desk.cli("review", "specs", "--print-prompt").stdout
