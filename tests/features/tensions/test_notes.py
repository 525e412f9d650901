import pytest

from tests.features.tensions.reports import PATH, PROSE, pair, report
from tests.support.marked import analyse
from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.counts import counts_in
from tiebreak.features.tensions.parser.coverage import coverages

CLEAR = pair(pair_assessment="no_material_conflict", resolution_status="not_applicable")


@pytest.mark.parametrize(
    ("note", "papers", "pairs"),
    [
        ("**Coverage Note**: 12 papers in corpus; 5 candidate pairs considered.", 12, 5),
        ("**Coverage Note:** twenty-one studies, three pairs.", 21, 3),
        ("**Coverage note.** Six pairs were read across 30 papers: four resolved.", 30, 6),
        ("Coverage: 20 journal + 11 web sources (≈9 central); 4 candidate\npairs.", 31, 4),
        ("> Coverage note (round 2): 9 sources; 5 of 36 possible pairs were read.", 9, 5),
        ("_Coverage note_ — 1,200 papers allow 719,400 possible pairs; 80 pairs read.", 1200, 80),
        ("Coverage: 8 papers; six R2 candidate pairs. The two 2024 papers were skipped.", 8, 6),
        ("Coverage: 8 papers. 20 pairs were not checked. We considered 8 pairs.", 8, 8),
        ("Coverage:\n\n- Papers in corpus: 7\n- Candidate pairs considered: 3", 7, 3),
        ("```yaml\ncoverage_note:\n  papers_in_corpus: 7\n  candidate_pairs: 3\n```", 7, 3),
        ("**覆盖说明**：共 14 篇论文，考察了 6 个候选对。", 14, 6),
        ("**Coverage Note**：corpus = 5；候选对 = 2。", 5, 2),
        ("Coverage: 4 papers; 12 ordered pairs; 1 candidate pair was considered.", 4, 1),
        ("Coverage: 9 papers, 6 candidate pairs considered (4 pairs are listed).", 9, 6),
        ("Coverage: 9 papers gave 14 candidate pairs. Five pairs were considered.", 9, 5),
        ("Coverage: 9 papers; 3 pairs within themes and 2 pairs across were considered.", 9, 5),
        ("Coverage: 40 papers, of which 6 papers were read in full; 7 pairs, 2 pairs open.", 40, 7),
    ],
)
def test_a_note_is_found_and_its_counts_are_read(note, papers, pairs):
    (coverage,) = coverages(Document(PATH, report(CLEAR, note=note)))
    counts = counts_in(coverage.note.text)
    assert {what: count.value for what, count in counts.items()} == {"paper": papers, "pair": pairs}


@pytest.mark.parametrize(
    "note",
    [
        "Nota de cobertura: se leyeron cuatro trabajos y un solo par entre ellos.",
        "覆盖说明：1 篇论文。",
    ],
)
def test_a_note_in_another_language_gets_a_hint_at_most(note):
    assert {finding.severity for finding in analyse({PATH: report(CLEAR, note=note)})} == {"hint"}


def test_a_paragraph_with_no_label_is_no_note():
    found = analyse({PATH: report(CLEAR, note="These pairs complete the picture.")})
    assert [each.rule for each in found] == ["tension/missing-note"]


def claims_in(sentence):
    found = analyse({PATH: report(CLEAR, prose=f"{PROSE}{sentence}\n\n")})
    return [each.rule for each in found]


@pytest.mark.parametrize(
    "sentence",
    [
        "All contradictions addressed.",
        "**All cross-paper contradictions** were identified and resolved.",
        "This report resolves every contradiction in the corpus.",
        "We did not rank the papers, but all tensions have now been\nreconciled.",
        "No other contradictions exist.",
        "The inventory is complete.",
        "Below is an exhaustive list of contradictions.",
        "We performed complete pairwise contradiction detection.",
        "所有矛盾均已解决。",
    ],
)
def test_a_claim_of_completeness_is_flagged(sentence):
    assert claims_in(sentence) == ["tension/completeness-claim"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Not all contradictions were found.",
        "This is advisory, not a complete pairwise contradiction detection.",
        'We avoid the words "all contradictions addressed".',
        "It doesn't follow that all tensions are resolved.",
        "Were all contradictions addressed?",
        "All three tensions are resolved below.",
        "All tensions identified here concern timing.",
        "The table lists all tensions that we found.",
        "No contradictions were found among the pairs.",
        "并非所有矛盾都已解决。",
    ],
)
def test_a_denial_or_a_narrower_claim_is_not(sentence):
    assert claims_in(sentence) == []
