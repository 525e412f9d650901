"""Two reports, weighed in a Mediated Conclusion."""

RULE_MODULES = ()
