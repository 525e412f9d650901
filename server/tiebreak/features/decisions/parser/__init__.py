"""Records, the workflow's state and log, and where a plan cites a record."""
