"""A Mediated Conclusion: its arithmetic, its parts and its gate."""
