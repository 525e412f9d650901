"""Mediates two reports, or verifies one, and revises the conclusion. `flow.py` is the way in."""
