"""Proposes, adds, confirms and escalates pairs."""
