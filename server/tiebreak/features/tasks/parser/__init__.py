"""The tasks of a plan in every dialect, what each waits for, and the ids of requirements."""
