import textwrap

import pytest

from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.yaml_blocks import has_inventory

BLOCK = """\
cross_paper_tensions:
  - pair_id: "CP-001"  # é😀
    candidate_basis: [scholar flag, shared outcome]
    a_finding: >
      Recall rose
      after a nap.
    resolution_pointer: ~
  - {a_finding: "😀 “no”", pair_id: CP-002, Resolution_Status: Flagged unresolved}
  - pair_id: 'CP-003'
"""
FENCE = f"```yaml\n{BLOCK}```\n"


def written_ids(text):
    document = Document("synthesis.md", text)
    places = [pair.at(document) for pair in document.collect(pairs)]
    return [document.source.lines[at.line - 1][at.column - 1 : at.end_column - 1] for at in places]


@pytest.mark.parametrize(
    "text",
    [
        f"# Report\n\n## Tensions\n\n{FENCE}",
        "\ufeff" + FENCE.replace("\n", "\r\n"),
        FENCE.replace("yaml", "YML"),
        FENCE.replace("```yaml", "~~~").replace("```", "~~~"),
        FENCE.removesuffix("```\n"),
        "- Pairs:\n\n" + textwrap.indent(FENCE, "  "),
        textwrap.indent(FENCE, "> "),
        f"---\n{BLOCK}---\n",
        f"# Report\n\n{BLOCK}\nMore prose.\n",
        FENCE.replace("yaml", "text"),
        f"```yaml\nreport:\n{textwrap.indent(BLOCK, '  ')}```\n",
    ],
)
def test_pairs_are_found_at_their_exact_place(text):
    assert written_ids(text) == ["CP-001", "CP-002", "CP-003"]
    assert has_inventory(text)  # so the file is checked, whatever its name


def test_fields_are_read_as_people_write_them():
    first, second, _ = (pair.entry for pair in Document("synthesis.md", FENCE).collect(pairs))
    assert first.text("candidate_basis") == "scholar flag; shared outcome"
    assert first.text("a_finding") == "Recall rose after a nap."
    assert first.text("resolution_pointer") == ""
    assert second.text("a_finding") == "😀 “no”"
    assert second.term("resolution_status") == "flagged_unresolved"


def test_a_half_typed_pair_leaves_the_others():
    text = FENCE.replace("unresolved}", "unre")
    assert written_ids(text) == ["CP-001", "CP-003"]
    (inventory,) = Document("synthesis.md", text).collect(inventories)
    assert len(inventory.slips) == 1


def test_every_prefix_can_be_read():
    counts = {len(Document("s.md", FENCE[:end]).collect(pairs)) for end in range(len(FENCE))}
    assert counts == {0, 1, 2, 3}


def test_an_empty_inventory_is_one_and_a_mention_is_not():
    text = "Fill in cross_paper_tensions:\n\n```yaml\ncross_paper_tensions: []\n```\n"
    (inventory,) = Document("synthesis.md", text).collect(inventories)
    assert inventory.pairs == ()
    assert inventory.key[0] == text.rindex("cross_paper_tensions")


def test_an_edit_elsewhere_does_not_read_the_block_again():
    before = Document("synthesis.md", f"## Themes\n\nOne.\n\n## Tensions\n\n{FENCE}")
    after = Document("synthesis.md", before.source.raw.replace("One.", "One.\n\nTwo."), before)
    assert after.collect(pairs)[0] is before.collect(pairs)[0]


def test_an_edit_to_one_pair_does_not_read_the_others_again():
    before, after = (Document("s.md", text) for text in (FENCE, FENCE.replace("rose", "fell")))
    both = zip(before.collect(pairs), after.collect(pairs), strict=True)
    assert [old.entry is new.entry for old, new in both] == [False, True, True]
