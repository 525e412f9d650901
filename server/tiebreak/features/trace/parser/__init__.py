"""Reads requirements with their tasks, open changes, numbered records and statuses."""
