"""Pairs of papers that disagree, in a report's inventory."""
