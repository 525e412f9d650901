"""A folder's reports, merged into one."""

RULE_MODULES = ()
