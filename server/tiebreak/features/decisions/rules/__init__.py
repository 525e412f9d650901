"""Rules on records and markers, and on text that a decision went against."""
