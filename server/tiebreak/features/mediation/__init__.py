"""Two reports, weighed in a Mediated Conclusion."""
