"""Escalates, decides, dismisses and mends records."""
