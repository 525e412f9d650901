"""A synthesis against its reports, and against the files beside it."""
