"""A folder's reports, merged into one."""
