"""Asks for a verdict, and writes the tiebreaker section."""
