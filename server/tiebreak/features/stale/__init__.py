"""The edit as evidence: what an author changed, and which lines still say what it said."""
