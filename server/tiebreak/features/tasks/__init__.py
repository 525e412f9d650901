"""Tasks, their order, and the ids that they cite."""
