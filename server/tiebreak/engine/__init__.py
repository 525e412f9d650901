"""What a rule and a feature are, and the pure pipeline from a snapshot to findings."""
