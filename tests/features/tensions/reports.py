"""A small report, and pairs to put in it."""

PATH = "synthesis.md"
NOTE = "**Coverage Note**: 4 papers, 1 candidate pair considered. Other pairs were not checked."
PROSE = """\
# Synthesis Report: naps

## Themes

### Theme 1: Recall

Naps improved recall in students [@north2020]. Naps changed nothing in nurses [@south2022].

### Theme 2: Mood

A short nap lifted mood for hours [@east2019]. Long naps left people irritable [@west2021].

## 3. Contradictions and resolutions

Students slept at noon and nurses at night, which explains the two results on recall.

Nothing that we read explains why the length of a nap should matter so much.

"""
FIELDS = {
    "pair_id": "CP-001",
    "paper_a": "north2020",
    "paper_b": "south2022",
    "candidate_basis": "opposite finding direction",
    "overlap_topic": "Recall",
    "a_finding": '"Naps improved recall."',
    "a_evidence_pointer": "Table 2",
    "b_finding": '"Naps changed nothing."',
    "b_evidence_pointer": "Figure 5",
    "pair_assessment": "contradiction",
    "resolution_status": "flagged_unresolved",
    "resolution_pointer": None,
    "scholar_confirmation": "pending",
}
RESOLVED = {"resolution_status": "resolved_in_synthesis", "scholar_confirmation": "confirmed"}


def lines_of(**changed):
    return [f"{name}: {value}" for name, value in (FIELDS | changed).items() if value is not None]


def pair(**changed):
    return "  - " + "\n    ".join(lines_of(**changed)) + "\n"


def flow_pair(**changed):
    return f"  - {{{', '.join(lines_of(**changed))}}}\n"


def resolved_at(pointer, **changed):
    return pair(**RESOLVED | changed, resolution_pointer=f'"{pointer}"')


def report(*pairs, prose=PROSE, note=NOTE):
    return f"{prose}```yaml\ncross_paper_tensions:\n{''.join(pairs)}```\n\n{note}\n"
