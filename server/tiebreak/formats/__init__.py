"""The tasks of a plan."""
