"""Mediates two reports, or verifies one: `gather`, `drafted` in any thread, then `save_new`."""
