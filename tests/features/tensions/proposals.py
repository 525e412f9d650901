"""What a stand-in model says of the report in `reports.py`."""

MOOD = {
    "paper_a": "east2019",
    "a_quote": "A short nap lifted mood for hours",
    "paper_b": "west2021",
    "b_quote": "Long naps left people irritable",
    "overlap_topic": "Mood",
    "candidate_basis": ["opposite finding direction"],
    "pair_assessment": "conditional_difference",
}


def proposing(*pairs):
    return lambda _prompt, _schema: {"pairs": list(pairs)}
