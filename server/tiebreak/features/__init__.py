"""One folder for each feature. Its `feature.py` says what it hands the engine."""

# They revise findings in this order: a model's are added before any conflict gets its state.
FEATURES = (
    "conflicts",
    "stale",
    "mediation",
    "synthesis",
    "tasks",
    "subjects",
    "review",
    "tiebreaker",
    "trace",
    "tensions",
    "decisions",
)
