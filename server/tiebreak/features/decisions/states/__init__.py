"""Findings, with what sections and records say of them, give each conflict's state."""
